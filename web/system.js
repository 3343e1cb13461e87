// The clocks and randomness.

export const imports = {
  milliseconds_since_start: () => performance.now(),
  milliseconds_since_1970: () => Date.now(),
  seconds_east_of_utc: () => -60 * new Date().getTimezoneOffset(),
  random_bits: () => crypto.getRandomValues(new BigUint64Array(1))[0],
};
