import { admit, type Admission } from '../../engine/admission/index.ts';

export default function admitFiles(files: { file: string; text: string }[]): Admission {
  return admit(files);
}
