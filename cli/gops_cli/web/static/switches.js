// Sound and animation, on or off. The server keeps them, and shares the owner's with `gops play`.

export const switches = { sound: true, animation: true };
