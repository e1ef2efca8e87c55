def test_wait(app):
    main = app.window(auto_id="wndOrders")
    main.child_window(auto_id="btnReport").invoke()
    main.child_window(auto_id="btnPrint").wait("visible", timeout=20, retry_interval=0.05)
    assert len(main.descendants(control_type="ListItem")) == 2
    assert len(main.child_window(auto_id="lstTotals").children()) == 2


def test_title_of_an_edit(app):
    main = app.window(auto_id="wndOrders")
    main.child_window(title="Walk-in").wait("exists")


def test_exit(app):
    main = app.window(auto_id="wndOrders")
    main.child_window(auto_id="btnExit").invoke()
    main.wait_not("exists")
