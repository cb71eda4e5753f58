import type { ReactElement } from 'react';
import type { SignedComment } from '../../server/protocol/index.ts';
import { SignatureLine } from '../ui/SignatureLine.tsx';

export function Signed({ comment, signature }: SignedComment): ReactElement {
  return (
    <div className="signed">
      {comment && <p>{comment}</p>}
      <SignatureLine signature={signature} />
    </div>
  );
}
