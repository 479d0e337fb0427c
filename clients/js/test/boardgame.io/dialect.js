// Lets one game be bundled for either dialect. The bundler defines TAKES_CONTEXT.

export const takesContext = TAKES_CONTEXT;

const contextOf = (G, ctx) => ({ ...ctx, G, ctx });

/** A move, a hook or a trigger. */
export const fn = (body) =>
  takesContext ? body : (G, ctx, ...args) => body(contextOf(G, ctx), ...args);

export const setupFn = (body) =>
  takesContext ? body : (ctx, setupData) => body(contextOf(undefined, ctx), setupData);

export const viewFn = (body) =>
  takesContext ? body : (G, ctx, playerID) => body({ G, ctx, playerID });
