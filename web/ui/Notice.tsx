import { Info, OctagonAlert, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { ApiError } from '../api/api-error.ts';
import type { Tone } from './Badge.tsx';
import { Button } from './Button.tsx';
import './notice.css';

const ICONS = { neutral: Info, active: Info, warning: TriangleAlert, danger: OctagonAlert };

interface NoticeProps {
  tone?: Tone;
  title?: ReactNode;
  children?: ReactNode;
  action?: ReactNode;
}

export function Notice({ tone = 'neutral', title, children, action }: NoticeProps): ReactElement {
  const Icon = ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === 'danger' ? 'alert' : 'status'}>
      <Icon aria-hidden />
      <div className="notice-text">
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
      </div>
      {action}
    </div>
  );
}

export function Causes({ causes }: { causes: string[] }): ReactElement {
  return (
    <ul className="notice-causes">
      {causes.map((cause) => (
        <li key={cause}>{cause}</li>
      ))}
    </ul>
  );
}

interface ErrorNoticeProps {
  error: Error | null;
  title?: string;
  /** For a notice that no form takes away with it. */
  onDismiss?: () => void;
}

/** A failed request, with one line for each cause. Nothing while there is no error. */
export function ErrorNotice({ error, title, onDismiss }: ErrorNoticeProps): ReactElement | null {
  if (!error) return null;
  const causes = error instanceof ApiError ? (error.problem.details ?? []) : [];
  return (
    <Notice
      tone="danger"
      title={title}
      action={
        onDismiss && (
          <Button size="small" onClick={onDismiss}>
            Dismiss
          </Button>
        )
      }
    >
      {causes.length > 1 ? <Causes causes={causes} /> : error.message}
    </Notice>
  );
}
