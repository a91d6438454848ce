"""WriterID: writer identification for forensic document examiners."""
