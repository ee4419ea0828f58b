; Installs for one user, so it needs no administrator. installers/windows.py defines VERSION,
; SOURCE, ICON and OUT.
Unicode true
!ifdef WIN64
  Target amd64-unicode
!endif
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
; Large enough to notice that the two programs hold the same archive.
SetCompressorDictSize 32

!define WINDOW "$INSTDIR\dendrostep-window.exe"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Dendrostep"

Name "Dendrostep"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Dendrostep"
InstallDirRegKey HKCU "${LISTING}" InstallLocation
BrandingText "Dendrostep ${VERSION}"

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Japanese

LangString Running ${LANG_ENGLISH} "Dendrostep is running. Save your work, close it and try again."
LangString Running ${LANG_JAPANESE} "Dendrostep が起動しています。作業を保存して終了してから、もう一度実行してください。"
LangString Lesson ${LANG_ENGLISH} "Dendrostep lesson"
LangString Lesson ${LANG_JAPANESE} "Dendrostep のレッスン"

; A program that is running cannot be opened for writing.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "${program}"
    ClearErrors
    FileOpen $0 "${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; Only what an installer put there. Anything that the user keeps in the folder stays.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "${WINDOW}"
  !insertmacro WaitUntilClosed "$INSTDIR\dendrostep.exe"
  ${If} ${FileExists} "$INSTDIR\_internal\resources\icon.svg"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
  ${EndIf}
  Delete "${WINDOW}"
  Delete "$INSTDIR\dendrostep.exe"
!macroend

!macro RefreshAssociations
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${SOURCE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; The shortcut starts in this folder, so file dialogs do too.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\Dendrostep.lnk" "${WINDOW}"

  WriteRegStr HKCU "${CLASSES}\.dendrostep" "" "Dendrostep.Lesson"
  WriteRegStr HKCU "${CLASSES}\Dendrostep.Lesson" "" "$(Lesson)"
  WriteRegStr HKCU "${CLASSES}\Dendrostep.Lesson\DefaultIcon" "" "${WINDOW},0"
  WriteRegStr HKCU "${CLASSES}\Dendrostep.Lesson\shell\open\command" "" '"${WINDOW}" "%1"'
  !insertmacro RefreshAssociations

  WriteRegStr HKCU "${LISTING}" DisplayName "Dendrostep"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${WINDOW}"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Dendrostep.lnk"

  ReadRegStr $0 HKCU "${CLASSES}\.dendrostep" ""
  ${If} $0 == "Dendrostep.Lesson"
    DeleteRegKey HKCU "${CLASSES}\.dendrostep"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\Dendrostep.Lesson"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro RefreshAssociations
SectionEnd
