/**
 * A copy as boardgame.io's sockets and databases would make it. Its games may count on that to turn
 * a hole or an `undefined` in an array into null, where gridhall would refuse the state.
 * @template Value
 * @param {Value} value
 * @returns {Value}
 */
export const throughJson = (value) =>
  value === undefined ? value : JSON.parse(JSON.stringify(value));
