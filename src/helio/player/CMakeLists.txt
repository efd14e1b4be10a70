helio_module(player USES input physics anim audio script render)
