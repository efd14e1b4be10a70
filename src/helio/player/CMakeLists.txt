helio_module(player USES input ui physics anim audio nav script render)
