import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import './badge.css';

/** `warning` and `danger` are for the abnormal only. */
export type Tone = 'neutral' | 'active' | 'warning' | 'danger';

interface BadgeProps {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}

export function Badge({ tone = 'neutral', icon: Icon, children }: BadgeProps): ReactElement {
  return (
    <span className="badge" data-tone={tone}>
      {Icon && <Icon aria-hidden />}
      {children}
    </span>
  );
}
