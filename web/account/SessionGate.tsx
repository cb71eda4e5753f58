import { useEffect, type ReactElement, type ReactNode } from 'react';
import { Redirect, useLocation } from 'wouter';
import type { Role, SetupStatus } from '../../server/protocol/index.ts';
import { checkSession, useSession } from '../api/session.ts';
import { useResource } from '../api/use-resource.ts';
import { IdleWatch } from './IdleWatch.tsx';
import { SetupPage } from './SetupPage.tsx';
import { SignInPage } from './SignInPage.tsx';

const RETRY_MS = 1_000;
const LANDING: Partial<Record<Role, string>> = { author: '/library', supervisor: '/review' };

/** Signing in happens at whatever address was asked for, so a link or an expired session leads back to its page. */
export function SessionGate({ children }: { children: ReactNode }): ReactNode {
  const { identity } = useSession();
  const [path] = useLocation();
  const unknown = identity === undefined;
  useEffect(() => {
    if (!unknown) return undefined;
    void checkSession();
    const retry = setInterval(() => void checkSession(), RETRY_MS);
    return () => clearInterval(retry);
  }, [unknown]);

  if (unknown) return <output className="reaching">Reaching the server…</output>;
  if (!identity) return <SignedOut />;
  if (['/', '/login', '/setup'].includes(path)) return <Redirect to={LANDING[identity.role] ?? '/overview'} replace />;
  return (
    <>
      {children}
      <IdleWatch />
    </>
  );
}

function SignedOut(): ReactElement | null {
  const { ended } = useSession();
  const [path, navigate] = useLocation();
  const { value: setup, error } = useResource<SetupStatus>('/setup');
  // Whoever comes next lands on their own page, and not on the last one's.
  useEffect(() => {
    if (ended === 'signed-out') navigate('/login');
  }, [ended, navigate]);

  if (!setup && !error) return null;
  if (setup?.needed) return path === '/setup' ? <SetupPage /> : <Redirect to="/setup" replace />;
  if (path === '/' || path === '/setup') return <Redirect to="/login" replace />;
  return <SignInPage demo={setup?.demo ?? false} expired={ended === 'expired'} />;
}
