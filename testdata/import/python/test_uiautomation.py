import uiautomation as auto


class Ledger:
    def __init__(self):
        self.window = auto.WindowControl(searchDepth=1, ClassName='LedgerFrame')

    def search(self, panel, word):
        box = self.window.PaneControl().EditControl(Name='Zqcanary 搜索', searchInterval=self.pause)
        panel.ButtonControl(AutomationId='go').GetParentControl().GetChildren()[-1].Click()
        self.window.ListItemControl(Name=word.strip())
        auto.WalkControl(auto.GetRootControl())
