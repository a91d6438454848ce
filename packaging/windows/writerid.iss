; Inno Setup 6.3 or later. Untested. After build_bundle.py, from the checkout:
;   iscc /DVersion=0.3.0 packaging\windows\writerid.iss
#ifndef Version
  #error Give the version that `writerid --version` prints, as in /DVersion=0.3.0
#endif

[Setup]
AppId=WriterID
AppName=WriterID
AppVersion={#Version}
DefaultDirName={autopf}\WriterID
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=dialog
ChangesAssociations=yes
UninstallDisplayIcon={app}\writerid-window.exe
SourceDir=..\..\dist
OutputDir=.
OutputBaseFilename=WriterID-{#Version}-setup
SolidCompression=yes
WizardStyle=modern

[Tasks]
Name: desktopicon; Description: "{cm:CreateDesktopIcon}"; Flags: unchecked

[InstallDelete]
; An earlier version's libraries must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "WriterID\*"; DestDir: "{app}"; Flags: ignoreversion recursesubdirs

[Icons]
Name: "{autoprograms}\WriterID"; Filename: "{app}\writerid-window.exe"
Name: "{autodesktop}\WriterID"; Filename: "{app}\writerid-window.exe"; Tasks: desktopicon

[Registry]
Root: HKA; Subkey: "Software\Classes\.writerid"; ValueType: string; ValueData: "WriterID.Library"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\WriterID.Library"; ValueType: string; ValueData: "WriterID library"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\WriterID.Library\shell\open\command"; ValueType: string; ValueData: """{app}\writerid-window.exe"" ""%1"""

[Run]
Filename: "{app}\writerid-window.exe"; Description: "{cm:LaunchProgram,WriterID}"; Flags: nowait postinstall skipifsilent
