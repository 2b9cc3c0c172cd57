@echo off
rem Starts Heft on Windows: double-click it. Any arguments go to the heft command.
rem Paths stay quoted and out of bracketed blocks: a download is often in "heft (1)".
setlocal
set "here=%~dp0"
set "own_uv=%here%.runtime\uv"

if exist "%here%launcher\start.py" goto find_python
echo This file needs the rest of Heft's folder. Right-click the zip, choose Extract All,
echo and start Heft from the folder that this makes.
goto stopped

:find_python
set "python=py -3"
call %python% -I "%here%launcher\check.py" >nul 2>&1 <nul
if "%errorlevel%"=="0" goto run
set "python=python"
call %python% -I "%here%launcher\check.py" >nul 2>&1 <nul
if "%errorlevel%"=="0" goto run

if exist "%own_uv%\uv.exe" goto use_own_uv
set "uv_program=uv"
call uv --version >nul 2>&1
if "%errorlevel%"=="0" goto use_uv

echo Heft needs Python 3.11 or later, and found none that it can use.
echo It will now fetch uv with the official installer from astral.sh, into "%own_uv%".
echo uv then downloads Python. This happens once, and changes none of your settings.
set "UV_UNMANAGED_INSTALL=%own_uv%"
rem PowerShell 7 leaves a module path that Windows PowerShell cannot use.
set "PSModulePath="
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
if exist "%own_uv%\uv.exe" goto use_own_uv
echo Heft could not install uv. Connect to the internet, or install Python, and try again.
goto stopped

:use_own_uv
set "uv_program=%own_uv%\uv.exe"
:use_uv
set python="%uv_program%" run --no-project --managed-python --python 3.13 python

:run
call %python% -I "%here%launcher\start.py" %*
set "status=%errorlevel%"
if "%status%"=="0" exit /b 0
pause
exit /b %status%

:stopped
pause
exit /b 1
