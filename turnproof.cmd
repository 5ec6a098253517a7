@echo off
rem Builds tck\cli\target\turnproof.jar if it is missing or out of date, then runs it.
setlocal
set "TP_ROOT=%~dp0"
set "TP_TARGET=%~dp0tck\cli\target"
set "TP_JAVA=java"
if defined JAVA_HOME set "TP_JAVA=%JAVA_HOME%\bin\java.exe"
set "TP_FOUND="
if defined JAVA_HOME if exist "%TP_JAVA%" set "TP_FOUND=yes"
if not defined JAVA_HOME for %%J in (java.exe) do set "TP_FOUND=%%~$PATH:J"
if not defined TP_FOUND (
  echo turnproof: found no "%TP_JAVA%"; install a JDK, 17 or later, or set JAVA_HOME 1>&2
  exit /b 2
)

call :is_current
if not errorlevel 1 goto run
if not exist "%TP_TARGET%" mkdir "%TP_TARGET%"
copy /y nul "%TP_TARGET%\writable" >nul
if errorlevel 1 (
  echo turnproof: cannot build in "%TP_TARGET%" 1>&2
  exit /b 2
)
echo turnproof: building "%TP_TARGET%\turnproof.jar" 1>&2

:lock
set "TP_STATUS="
call :build_in_turn 2>nul
if not defined TP_STATUS (
  powershell -NoProfile -NonInteractive -Command "Start-Sleep 1" <nul
  goto lock
)
if not "%TP_STATUS%"=="0" (
  type "%TP_TARGET%\build.log" 1>&2
  echo turnproof: the build failed 1>&2
  exit /b 2
)

:run
rem A check is over before the optimising compiler pays off.
set "TP_TUNING=-XX:TieredStopAtLevel=1"
if "%~1"=="serve" set "TP_TUNING="
"%TP_JAVA%" %TP_TUNING% %JAVA_OPTS% "-Dturnproof.launcher=%~0" -jar "%TP_TARGET%\turnproof.jar" %*
exit /b %ERRORLEVEL%

:build_in_turn
rem The log is also the lock: only one process can hold it open for writing, and its death frees it.
call :build >"%TP_TARGET%\build.log" 2>&1
exit /b 0

:build
set "TP_STATUS=0"
call :is_current
if not errorlevel 1 exit /b 0
pushd "%TP_ROOT%"
call "%TP_ROOT%mvnw.cmd" --quiet --batch-mode -Pwithout-tests "-Dcli.jar=building.jar" --projects tck/cli --also-make package <nul
if not errorlevel 1 move /y "%TP_TARGET%\building.jar" "%TP_TARGET%\turnproof.jar"
set "TP_STATUS=%ERRORLEVEL%"
popd
exit /b 0

:is_current
if not exist "%TP_TARGET%\turnproof.jar" exit /b 1
powershell -NoProfile -NonInteractive -Command "Set-Location -LiteralPath $env:TP_ROOT; $built = (Get-Item tck/cli/target/turnproof.jar).LastWriteTimeUtc; $inputs = @(Get-Item pom.xml) + @('api adapters-file adapters-jdbc reference-engine/engine reference-engine/server reference-engine/client scenarios tck/core tck/http tck/cli'.Split(' ') | ForEach-Object { Get-Item ($_ + '/pom.xml'); Get-ChildItem ($_ + '/src/main') -Recurse -ErrorAction Ignore }); if ($inputs | Where-Object { $_.LastWriteTimeUtc -gt $built }) { exit 1 }; exit 0" <nul
exit /b %ERRORLEVEL%
