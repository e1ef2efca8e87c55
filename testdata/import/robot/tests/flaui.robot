*** Settings ***
Library     FlaUILibrary
Resource    ../resources/ledger.resource

*** Test Cases ***
Posts Zqcanary Entry
    Click    ${POST BUTTON}    # Click    /Window/Menu
    Set Text To Textbox
    ...    ${FIELDS.memo}    Zqcanary typed
    Open Tab    name=Zqcanary${SPACE}journal
    Wait Until Keyword Succeeds    3x    1s    Element Should Not Exist    ${MAIN WINDOW}/ProgressBar
    Log    ${UNUSED}
    FOR    ${row}    IN    @{ROWS}
        Double Click    ${MAIN WINDOW}/List/ListItem[${row}]
    END
