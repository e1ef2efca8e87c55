*** Settings ***
Library    FlaUILibrary
Variables    names.py

*** Variables ***
${MAIN WINDOW}      /Window[@AutomationId='ledgerMain']
${POST_BUTTON} =    ${main_window}/Button[@Name='${POST_LABEL}']
&{FIELDS}           memo=${MAIN WINDOW}/Edit[@AutomationId='memo']
${UNUSED}           ${MAIN WINDOW}/Image

*** Keywords ***
Open Tab
    [Documentation]    Click    /Window/Zqcanary
    [Arguments]    ${name}    ${wait}=1s
    Click    ${MAIN WINDOW}/Tab/TabItem[@Name='${name}']
