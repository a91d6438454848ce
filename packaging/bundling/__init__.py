"""What the PyInstaller spec needs: its contents, icons and licence notices."""
