import { lstat, mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf } from '../failure.ts';

/** Texts by path. None is written if one of the paths is taken, or its folder cannot be made. */
export async function writeNewFiles(files: ReadonlyMap<string, string>): Promise<void> {
  for (const file of files.keys()) {
    if (await lstat(file).catch(() => null)) throw new Error(`${file} exists already, so nothing was written`);
  }
  for (const file of files.keys()) await mkdir(dirname(file), { recursive: true }).catch(failureAt(file));
  for (const [file, text] of files) await writeFile(file, text, { flag: 'wx' }).catch(failureAt(file));
}

function failureAt(file: string): (cause: NodeJS.ErrnoException) => never {
  return (cause) => {
    const isBlocked = cause.code === 'ENOTDIR' || (cause.code === 'EEXIST' && cause.syscall === 'mkdir');
    const reason = isBlocked ? 'a file is in the way of its folder' : messageOf(cause);
    throw new Error(`Cannot write ${file}: ${reason}`, { cause });
  };
}
