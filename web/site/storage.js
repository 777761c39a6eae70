// What outlives a reload. Each tab keeps its own state, and a new one starts from the last saved.

import { createStore, get, set } from "idb-keyval";

const VERSION = 1;
const files = createStore("liangyi", "files");

/** @type {Map<string, string>} */
const saved = new Map();

/**
 * What cannot be revived, being damaged or from a later version, is set aside and not written over.
 * @template Value
 * @param {string} name
 * @param {(stored: any) => Value} revive
 * @param {() => void} onSetAside
 * @returns {Value | undefined}
 */
export function restore(name, revive, onSetAside) {
  const key = `liangyi.${name}`;
  const text = attempt(() => sessionStorage.getItem(key) ?? localStorage.getItem(key));
  if (!text) return undefined;
  const value = attempt(() => {
    const { version, ...stored } = JSON.parse(text);
    return version === VERSION ? revive(stored) : undefined;
  });
  if (value === undefined) {
    attempt(() => localStorage.setItem(`${key}.unread`, text));
    onSetAside();
  }
  return value;
}

/** @param {string} name @param {object} value @returns {boolean} Whether it was stored. */
export function store(name, value) {
  const [key, text] = [`liangyi.${name}`, JSON.stringify({ version: VERSION, ...value })];
  if (saved.get(key) === text) return true;
  const isStored = attempt(() => {
    sessionStorage.setItem(key, text);
    localStorage.setItem(key, text);
    return saved.set(key, text);
  });
  return isStored !== undefined;
}

/** For what is too large for `store`. @param {string} name @param {object} value */
export function storeFile(name, value) {
  return set(`${name}.${VERSION}`, value, files);
}

/** @param {string} name */
export function restoreFile(name) {
  return get(`${name}.${VERSION}`, files);
}

/** Storage may be full or forbidden. @template Value @param {() => Value} action */
function attempt(action) {
  try {
    return action();
  } catch (error) {
    console.warn(error);
    return undefined;
  }
}
