| *** Settings ***   |
| Library            | ApplicationLibrary.DesktopLibrary |

| *** Test Cases *** |
| Signs In           | Open Application | ${URL} | platformName=Windows | name=Zqcanary |
|                    | Click Element    | accessibility_id=signIn |
|                    | Input Text       | Name=Zqcanary user | name=Zqcanary typed |
|                    | ${rows}=         | Get Webelements | //DataItem |
