// Annotations of the part of the API that this module supplies itself, and so is in no registry.
#pragma once

#include <string_view>

namespace helio::lua {

/// Follows the generated declarations of the tables `Entity`, `Script` and `world`.
inline constexpr std::string_view built_in_stubs = R"lua(
---The `self` of its script with this name, by default the file's stem; or nil.
---@param name string
---@return any
function Entity:script(name) end

---Calls `on_<message>` on each of its scripts, at once.
---@param message string
---@param ... any
function Entity:send(message, ...) end

---Removes a component, if it has it.
---@param component ComponentName
function Entity:remove(component) end

---Calls `on_<event>` on each script that listens, at once.
---@param event string
---@param ... any
function world.emit(event, ...) end

---State that belongs to no node.
---@type table<string, any>
world.state = {}

---Has `world.emit(event)` call this script's `on_<event>`.
---@param event string
function Script:listen(event) end

---Calls a method of this script once, later.
---@param seconds number
---@param method string
---@param ... any
---@return integer id
function Script:after(seconds, method, ...) end

---Calls a method of this script again and again, at most once a tick.
---@param seconds number
---@param method string
---@param ... any
---@return integer id
function Script:every(seconds, method, ...) end

---Moves a number or a vector to a value. It takes the place of this script's tween of that field.
---@param entity Entity
---@param field string Such as "Transform.position".
---@param to number|vec2|vec3|quat|color
---@param seconds number
---@param options? { ease?: "linear"|"in"|"out"|"in_out", done?: string } `done` is a method to call.
---@return integer id
function Script:tween(entity, field, to, seconds, options) end

---Takes these steps in turn, starting now.
---@param steps { call?: string, await?: string, wait?: number, [integer]: any }[]
---@return integer id
function Script:sequence(steps) end

---Stops one of this script's timers, tweens or sequences.
---@param id integer?
---@return boolean pending
function Script:cancel(id) end

---The player's saves. A function that fails gives nil and a message.
---@class (exact) helio.save
---@field write fun(slot: string|integer, data: any): true?, string? Keeps data that has no entities in it.
---@field read fun(slot: string|integer): any, string? What `write` kept.
---@field snapshot fun(slot: string|integer): true?, string? Keeps the whole world.
---@field restore fun(slot: string|integer): true?, string? Puts it back, as the next tick starts.
---@field list fun(): string[] The slots, in order of name.
---@field delete fun(slot: string|integer): true?, string?
save = {}

---What a test is given. It starts the project's start scene when it first needs a game.
---@class (exact) Test
---@field load fun(self: Test, scene?: string|Asset, options?: { seed?: integer }) Starts a new run. Saves and settings stay.
---@field step fun(self: Test, ticks?: integer)
---@field wait fun(self: Test, condition: (fun(): any), max_ticks?: integer): any Steps until it gives a true value; for 600 ticks by default.
---@field press fun(self: Test, action: string, player?: integer) Holds it for the next tick.
---@field hold fun(self: Test, action: string, value?: number|vec2, player?: integer)
---@field release fun(self: Test, action: string, player?: integer)
---@field move fun(self: Test, action: string, pixels: vec2, player?: integer) As the mouse does, with Y up.
---@field tap fun(self: Test, control: string) Presses a key or a button, such as "key/enter", and steps until it is let go.
---@field click fun(self: Test, widget: Entity) With the mouse, and steps until that is let go.
---@field equal fun(self: Test, actual: any, expected: any, what?: string) Tables are compared by their contents.
---@field near fun(self: Test, actual: any, expected: any, tolerance?: number, what?: string) For numbers and vectors; within 0.001 by default.
---@field screenshot fun(self: Test, name: string, options?: { tolerance?: number, region?: integer[] }) Compares with tests/screenshots/NAME.png.
---@field heard fun(self: Test, sound: string|Asset): true Fails unless it has played since the load, or since this last found it.
---@field loudness fun(self: Test, ticks: integer): number Steps, and gives the level of the mix in dBFS.

---Declares a test, in a file in the project's tests/.
---@param name string
---@param body fun(t: Test)
function test(name, body) end

---@class (exact) Asset

---The asset at a path from the project's folder, which must be a literal.
---@param path string
---@return Asset
function asset(path) end

---@class (exact) helio.assets
---@field lazy fun(path: string): Asset As `asset`, but it is not loaded until it is used. The path must be a literal.
---@field folder fun(path: string): Asset[] The assets in and below a folder, in order of path. The path must be a literal.
---@field read fun(table: Asset, ...: string|integer): any A copy of a JSON or CSV file's data; with keys, of only that part of it.
assets = {}

---Declares properties, in a script's `props`.
---@class (exact) helio.prop
---@field entity fun(): Entity? A node; nil by default.
---@field asset fun(type?: string): Asset? An asset, such as a "sound"; nil by default.
---@field number fun(default: number, range?: { min?: number, max?: number }): number
---@field enum fun(names: string[]): string One of the names; the first by default.
prop = {}

---@class (exact) vec2
---@field x number
---@field y number
---@field with fun(self: vec2, parts: { x?: number, y?: number }): vec2 A copy with these parts.
---@field length fun(self: vec2): number
---@field normalized fun(self: vec2): vec2 Of length 1; zero stays zero.
---@field dot fun(self: vec2, other: vec2): number
---@field distance fun(self: vec2, other: vec2): number
---@field lerp fun(self: vec2, to: vec2, fraction: number): vec2
---@operator add(vec2): vec2
---@operator sub(vec2): vec2
---@operator mul(vec2|number): vec2
---@operator div(vec2|number): vec2
---@operator unm: vec2

---@param x number
---@param y number
---@return vec2
---@overload fun(): vec2
function vec2(x, y) end

---@class (exact) vec3
---@field x number
---@field y number
---@field z number
---@field with fun(self: vec3, parts: { x?: number, y?: number, z?: number }): vec3 A changed copy.
---@field length fun(self: vec3): number
---@field normalized fun(self: vec3): vec3 Of length 1; zero stays zero.
---@field dot fun(self: vec3, other: vec3): number
---@field cross fun(self: vec3, other: vec3): vec3
---@field distance fun(self: vec3, other: vec3): number
---@field lerp fun(self: vec3, to: vec3, fraction: number): vec3
---@operator add(vec3): vec3
---@operator sub(vec3): vec3
---@operator mul(vec3|number): vec3
---@operator div(vec3|number): vec3
---@operator unm: vec3

---@param x number
---@param y number
---@param z number
---@return vec3
---@overload fun(): vec3
function vec3(x, y, z) end

---A rotation. `a * b` turns by `b`, then by `a`.
---@class (exact) quat
---@field x number
---@field y number
---@field z number
---@field w number
---@field with fun(self: quat, parts: { x?: number, y?: number, z?: number, w?: number }): quat
---@field normalized fun(self: quat): quat
---@field inverse fun(self: quat): quat
---@field slerp fun(self: quat, to: quat, fraction: number): quat At constant speed.
---@operator mul(quat): quat
---@operator mul(vec3): vec3

---@class (exact) helio.quat
---@field axis_angle fun(axis: vec3, radians: number): quat
---@field yaw_pitch_roll fun(yaw: number, pitch?: number, roll?: number): quat About Y, X and Z.
---@field look_rotation fun(forward: vec3, up?: vec3): quat Points -Z along `forward`.
---@field from_to fun(from: vec3, to: vec3): quat The shortest turn from one direction to the other.
---@overload fun(x: number, y: number, z: number, w: number): quat
---@overload fun(): quat
quat = {}

---Linear light, with straight alpha.
---@class (exact) color
---@field r number
---@field g number
---@field b number
---@field a number
---@field with fun(self: color, parts: { r?: number, g?: number, b?: number, a?: number }): color
---@field lerp fun(self: color, to: color, fraction: number): color
---@operator add(color): color
---@operator sub(color): color
---@operator mul(color|number): color
---@operator div(color|number): color

---@param r number
---@param g number
---@param b number
---@param a number?
---@return color
---@overload fun(srgb_hex: string): color
function color(r, g, b, a) end

---@generic T: number
---@param x T
---@param min number
---@param max number
---@return T
function math.clamp(x, min, max) end

---@param from number
---@param to number
---@param fraction number
---@return number
function math.lerp(from, to, fraction) end
)lua";

}  // namespace helio::lua
