"""The feed's rows. Who may see or change them is for `study.feed` to say."""
