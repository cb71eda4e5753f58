import { lstat, mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf } from '../failure.ts';

/** Texts by path. None is written if one of the paths is taken. */
export async function writeNewFiles(files: ReadonlyMap<string, string>): Promise<void> {
  for (const file of files.keys()) {
    if (await lstat(file).catch(() => null)) throw new Error(`${file} exists already, so nothing was written`);
  }
  for (const [file, text] of files) {
    try {
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, text, { flag: 'wx' });
    } catch (cause) {
      const { code, syscall } = cause as NodeJS.ErrnoException;
      const isBlocked = code === 'ENOTDIR' || (code === 'EEXIST' && syscall === 'mkdir');
      const reason = isBlocked ? 'a file is in the way of its folder' : messageOf(cause);
      throw new Error(`Cannot write ${file}: ${reason}`, { cause });
    }
  }
}
