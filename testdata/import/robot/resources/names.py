POST_LABEL = "Zqcanary post"
