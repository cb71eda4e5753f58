import { LogOut, Moon, OctagonAlert, Sun, Unplug } from 'lucide-react';
import { useEffect, type ReactElement, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useLink, useLinkLost } from '../api/link.ts';
import { openLive } from '../api/live.ts';
import { signOut, useIdentity } from '../api/session.ts';
import { useAction } from '../api/use-action.ts';
import { AlarmBanner } from '../operate/alarms/AlarmBanner.tsx';
import { AfterPaint } from '../ui/AfterPaint.tsx';
import { Brand } from '../ui/Brand.tsx';
import { Button } from '../ui/Button.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { chooseTheme, useTheme } from '../ui/theme.ts';
import { Time } from '../ui/Time.tsx';
import { MainNavigation, ReviewNavigation } from './Navigation.tsx';
import { PageBoundary } from './PageBoundary.tsx';
import './frame.css';

/** What surrounds every page. Its main area is a flex column of the height that is left. */
export function Frame({ children }: { children: ReactNode }): ReactElement {
  useEffect(() => openLive(), []);
  const lost = useLinkLost();
  const [path] = useLocation();
  const leaving = useAction();
  return (
    <div className="frame" data-stale={lost}>
      <header>
        <a className="skip-link button" href="#main">
          Skip to the page
        </a>
        <div className="top-bar">
          <Brand />
          <MainNavigation />
          <Clock />
          <User />
          <ThemeSwitch />
          <Button
            variant="quiet"
            icon={LogOut}
            aria-label="Sign out"
            title="Sign out"
            onClick={() => leaving.run(signOut)}
          />
        </div>
        {lost && <LostConnection />}
        <AlarmBanner />
        <ReviewNavigation />
        <ErrorNotice title="You are still signed in" error={leaving.error} onDismiss={leaving.dismissError} />
      </header>
      <main id="main" tabIndex={-1}>
        <PageBoundary key={pageOf(path)}>
          <AfterPaint>{children}</AfterPaint>
        </PageBoundary>
      </main>
    </div>
  );
}

/** Moving about in a batch stays on one page, which keeps its journal and its place in the tree. */
function pageOf(path: string): string {
  return /^\/batches\/[^/]+/.exec(path)?.[0] ?? path;
}

/** The server's clock, which stands still when the server does. */
function Clock(): ReactElement {
  const { state, serverMs } = useLink();
  return <span className="clock live-value">{state === 'connecting' ? 'Connecting…' : <Time at={serverMs} />}</span>;
}

function User(): ReactElement {
  const identity = useIdentity();
  return (
    <Link href="/account" className="user" title="Your account">
      <strong>{identity?.fullName}</strong>
      <span className="muted">{identity?.role}</span>
    </Link>
  );
}

function ThemeSwitch(): ReactElement {
  const other = useTheme() === 'dark' ? 'light' : 'dark';
  const label = `Use the ${other} theme`;
  return (
    <Button
      variant="quiet"
      icon={other === 'dark' ? Moon : Sun}
      aria-label={label}
      title={label}
      onClick={() => chooseTheme(other)}
    />
  );
}

function LostConnection(): ReactElement {
  const { serverMs, outage } = useLink();
  if (outage) {
    return (
      <div className="lost-connection" role="alert">
        <OctagonAlert aria-hidden />
        <strong>The server is not in control</strong>
        <span>{outage}. Commands are disabled.</span>
      </div>
    );
  }
  return (
    <div className="lost-connection" role="alert">
      <Unplug aria-hidden />
      <strong>Connection lost</strong>
      <span>
        What you see is from <Time at={serverMs} /> and may no longer be true. Commands are disabled. Reconnecting…
      </span>
    </div>
  );
}
