PREFIX = "ledger"
MEMO = f"{PREFIX}Memo"


class Buttons:
    Post = {"title": "Zqcanary post", "control_type": "Button"}

    def __init__(self, language):
        self.Undo = dict(auto_id="%sUndo" % PREFIX)
        if language == "de":
            self.Quit = {"title": "Zqcanary de"}
        else:
            self.Quit = {"title": "Zqcanary en"}
