import { readFile } from 'node:fs/promises';
import { messageOf } from '../failure.ts';

/** A token is never a flag's value, since every user of the machine can list those. */
export async function readToken(tokenFile: string | undefined): Promise<string> {
  const text =
    tokenFile === undefined
      ? process.env.PHASELINE_TOKEN
      : await readFile(tokenFile, 'utf8').catch((cause: unknown) => {
          throw new Error(`Cannot read the token: ${messageOf(cause)}`, { cause });
        });
  if (text === undefined) throw new Error('A token is needed: give --token-file FILE, or set PHASELINE_TOKEN');
  const token = text.trim();
  if (/^[!-~]+$/.test(token)) return token;
  throw new Error(`${tokenFile ?? 'PHASELINE_TOKEN'} must hold only the line that "phaseline token create" printed`);
}
