---@meta
-- Written by `helio setup`. Only a script that `helio edit --script` runs has this table.

---@alias Uids string|string[] One node's uid, or several.

editor = {}

---Makes a scene the current one.
---@param path string
function editor.open(path) end

---Makes an empty scene the current one. If the file exists, `save` replaces what it has.
---@param path string
function editor.new(path) end

---The first of the scene's own nodes that has this name.
---@param name string
---@return string? uid
function editor.find(name) end

---The uids of the scene's own nodes, parents first.
---@return string[]
function editor.nodes() end

---@param name string
---@param parent_uid? string
---@param options? { uid?: string } The uid is random by default.
---@return string uid
function editor.add(name, parent_uid, options) end

---Adds a node that has a scene or a model file as its prefab.
---@param path string
---@param parent_uid? string
---@param options? { uid?: string } The uid is random by default.
---@return string uid
function editor.instantiate(path, parent_uid, options) end

---@param uid string
---@return string uid
---@overload fun(uids: string[]): string[]
function editor.duplicate(uid) end

---@param uids Uids
function editor.remove(uids) end

---They stay where they are in the world.
---@param uids Uids
---@param parent_uid? string
function editor.reparent(uids, parent_uid) end

---Moves the nodes into a new scene, and gives the node that has that as its prefab.
---@param uids Uids
---@param path string
---@return string uid
function editor.make_prefab(uids, path) end

---Of the document, also while it is played.
---@param uid string
---@param property string Such as "Transform.position", "name" or "parent".
---@return any
function editor.get(uid, property) end

---Adds the component if need be. Nil for a whole component removes it.
---@param uids Uids
---@param property string
---@param value any
function editor.set(uids, property, value) end

---Leaves it to its default, or to the prefab.
---@param uid string
---@param property string
function editor.revert(uid, property) end

---@param uids Uids
function editor.select(uids) end

---@return boolean # Whether there was a step.
function editor.undo() end

---@return boolean # Whether there was a step.
function editor.redo() end

function editor.save() end

---@return boolean
function editor.unsaved() end

---Starts the game unless it is running, and runs this many more ticks.
---@param ticks? integer
---@return integer tick
function editor.play(ticks) end

---Of the game that is being played. Nil if it has no such node.
---@param uid string
---@param property string
---@return any
function editor.live(uid, property) end

function editor.stop() end

---Writes the editor's whole window as a PNG.
---@param path string
function editor.screenshot(path) end
