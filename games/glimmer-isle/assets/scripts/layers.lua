-- Masks for queries. The land and the cave's floor are `ground`, and creatures are `target`.

return {
  SCENERY = { "default", "ground" },
  TARGETS = { "target" },
}
