/** scrypt runs on libuv's threads, so a sign-in never delays a scan. */
import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';

/** The base-2 logarithm of scrypt's N. Each hash names its own, so this can be raised. */
const COST = 15;
/** For a password that is printed on the sign-in page, which no amount of work can protect. */
export const PUBLIC_COST = 8;
const KEY_BYTES = 32;

function derive(password: string, salt: string, cost: number): Promise<Buffer> {
  const options = { N: 2 ** cost, r: 8, p: 1, maxmem: 2 ** (cost + 11) };
  return new Promise((resolve, reject) => {
    // Keyboards differ in how they compose an accented letter.
    scrypt(password.normalize('NFKC'), salt, KEY_BYTES, options, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

export async function hashPassword(password: string, cost = COST): Promise<string> {
  const salt = randomBytes(16).toString('base64url');
  return `scrypt:${cost}:${salt}:${(await derive(password, salt, cost)).toString('base64url')}`;
}

/** Without a hash it takes just as long, so the time does not tell which users exist. */
export async function passwordMatches(password: string, hash: string | undefined): Promise<boolean> {
  const [, cost = COST, salt = '', key] = hash?.split(':') ?? [];
  const derived = await derive(password, salt, Number(cost));
  return key !== undefined && timingSafeEqual(derived, Buffer.from(key, 'base64url'));
}
