import { useEffect, useId, type ReactElement, type ReactNode } from 'react';
import './page.css';

/** A scrolling column in the frame's main area. A page that fills the area itself does without it. */
export function Page({ narrow = false, children }: { narrow?: boolean; children: ReactNode }): ReactElement {
  return (
    <div className="page" data-narrow={narrow}>
      {children}
    </div>
  );
}

interface PageHeaderProps {
  /** Also names the browser's tab. */
  title: string;
  badges?: ReactNode;
  subtitle?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, badges, subtitle, actions }: PageHeaderProps): ReactElement {
  useEffect(() => {
    document.title = `${title} · Phaseline`;
  }, [title]);
  return (
    <div className="page-header">
      <div className="page-heading">
        <div className="row">
          <h1>{title}</h1>
          {badges}
        </div>
        {subtitle && <p className="muted small">{subtitle}</p>}
      </div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

interface PanelProps {
  title: string;
  /** Stands at the far end of the heading. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, aside, children }: PanelProps): ReactElement {
  const id = useId();
  return (
    <section className="panel" aria-labelledby={id}>
      <div className="panel-heading">
        <h2 id={id}>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}
