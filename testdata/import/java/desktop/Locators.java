package ledger.desktop;

public interface Locators {
    String USER = "user" + "Box";
    String ROW = "//DataItem[@Name='%s']";
    By SIGN_IN = MobileBy.AccessibilityId("signIn");
}
