import type { ReactElement } from 'react';
import './brand.css';

export function Brand(): ReactElement {
  return (
    <span className="brand">
      <img src="/icon.svg" alt="" width={24} height={24} />
      Phaseline
    </span>
  );
}
