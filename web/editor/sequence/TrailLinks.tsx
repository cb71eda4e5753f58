import { ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { useTrail } from './use-trail.ts';
import './sequence.css';

/** The way back up to the documents that this one was opened from. */
export function TrailLinks(): ReactElement | null {
  const { above } = useTrail();
  if (above.length === 0) return null;
  return (
    <nav className="sequence-trail" aria-label="Opened from">
      {above.map(({ name, href }) => (
        <span key={href}>
          <Link href={href}>{name}</Link>
          <ChevronRight aria-hidden />
        </span>
      ))}
    </nav>
  );
}
