import type { ReactElement } from 'react';
import type { Signature } from '../../engine/phase/io.ts';
import { Time } from './Time.tsx';
import './signature-line.css';

/** A signature is never shown without its signer's name, its time and its meaning. */
export function SignatureLine({ signature: { user, fullName, at, meaning } }: { signature: Signature }): ReactElement {
  return (
    <span className="signature-line">
      <strong>{fullName}</strong> ({user}) · <Time at={at} withDate /> · {meaning}
    </span>
  );
}
