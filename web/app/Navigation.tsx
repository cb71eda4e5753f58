import type { ReactElement } from 'react';
import { Link, useLocation, useSearchParams } from 'wouter';
import { may, type Permission } from '../../server/protocol/index.ts';
import { useTopic } from '../api/live.ts';
import { useIdentity } from '../api/session.ts';
import { Badge } from '../ui/Badge.tsx';

interface Section {
  href: string;
  label: string;
  /** The addresses that belong to it. */
  paths: RegExp;
  /** Without this, it is not offered. */
  needs?: Permission;
}

const REVIEW_PATHS = /^\/(review|records|control-gaps|approvals|audit)/;

const SECTIONS: Section[] = [
  { href: '/overview', label: 'Overview', paths: /^\/(overview|start|phases)/ },
  { href: '/batches', label: 'Batches', paths: /^\/batches/ },
  { href: '/jobs', label: 'Jobs', paths: /^\/jobs/ },
  { href: '/prompts', label: 'Prompts', paths: /^\/prompts/ },
  { href: '/alarms', label: 'Alarms', paths: /^\/alarms/ },
  { href: '/review', label: 'Review', paths: REVIEW_PATHS },
  { href: '/library', label: 'Library', paths: /^\/(library|edit|history)/ },
  { href: '/admin', label: 'Admin', paths: /^\/admin/, needs: 'administer' },
];

const REVIEW_SECTIONS: Section[] = [
  { href: '/review', label: 'Lots', paths: /^\/(review|records)/ },
  { href: '/control-gaps', label: 'Control gaps', paths: /^\/control-gaps/ },
  { href: '/approvals', label: 'Approvals', paths: /^\/approvals/ },
  { href: '/audit', label: 'Audit trail', paths: /^\/audit/, needs: 'audit' },
];

function useOffered(sections: Section[]): Section[] {
  const role = useIdentity()?.role ?? 'viewer';
  return sections.filter(({ needs = 'read' }) => may(role, needs));
}

export function MainNavigation(): ReactElement {
  const [path] = useLocation();
  const [query] = useSearchParams();
  const section = path === '/start' && query.has('recipe') ? '/batches' : path;
  const openPrompts = useTopic('prompts')?.length ?? 0;
  return (
    <nav className="sections" aria-label="Main">
      {useOffered(SECTIONS).map(({ href, label, paths }) => (
        <Link key={href} href={href} aria-current={paths.test(section) ? 'page' : undefined}>
          {label}
          {href === '/prompts' && openPrompts > 0 && <Badge tone="active">{openPrompts}</Badge>}
        </Link>
      ))}
    </nav>
  );
}

/** Nothing outside the supervisor's pages. */
export function ReviewNavigation(): ReactElement | null {
  const [path] = useLocation();
  const sections = useOffered(REVIEW_SECTIONS);
  if (!REVIEW_PATHS.test(path)) return null;
  return (
    <nav className="sections sub-bar" aria-label="Review">
      {sections.map(({ href, label, paths }) => (
        <Link key={href} href={href} aria-current={paths.test(path) ? 'page' : undefined}>
          {label}
        </Link>
      ))}
    </nav>
  );
}
