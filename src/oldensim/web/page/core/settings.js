// What this browser remembers between visits.

/**
 * @template Value
 * @param {string} key
 * @param {Value} usual
 * @returns {Value}
 */
export function remembered(key, usual) {
  return JSON.parse(localStorage.getItem(`oldensim.${key}`) ?? "null") ?? usual;
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  localStorage.setItem(`oldensim.${key}`, JSON.stringify(value));
}
