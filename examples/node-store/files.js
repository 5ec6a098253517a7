// Every change is one rename, so a kill leaves a record as it was or as it should become.
import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { Refusal } from './refusal.js';

const root = process.env.TURNPROOF_STORAGE ?? 'data';
const scratch = path.join(root, 'scratch');
fs.rmSync(scratch, { recursive: true, force: true });
fs.mkdirSync(scratch, { recursive: true });

/**
 * Ids are hashed, since one may be "..", hold a slash, or differ from another only in letter case.
 * @param {string} kind
 * @param {string[]} ids
 */
export function locate(kind, ...ids) {
  return path.join(root, kind, ...ids.map((id) => createHash('sha256').update(id).digest('hex')));
}

/**
 * @param {string} file
 * @returns {any} undefined if there is no such file
 */
export function read(file) {
  if (!fs.existsSync(file)) return undefined;
  const text = fs.readFileSync(file, 'utf8');
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal('corrupt');
  }
}

/**
 * @param {string} file
 * @param {unknown} value
 */
export function write(file, value) {
  const draft = path.join(scratch, randomUUID());
  fs.writeFileSync(draft, JSON.stringify(value), { flush: true });
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.renameSync(draft, file);
}

/** @param {string} folder */
export function filesIn(folder) {
  return fs.existsSync(folder) ? fs.readdirSync(folder).map((name) => path.join(folder, name)) : [];
}

/** @param {string} folder */
export function remove(folder) {
  if (!fs.existsSync(folder)) return;
  const doomed = path.join(scratch, randomUUID());
  fs.renameSync(folder, doomed);
  fs.rmSync(doomed, { recursive: true });
}
