/** Each kind of entry in the site chain, as a sentence. */
import type { AuditArea, Pin } from '../protocol/index.ts';
import type { SiteEntry } from '../store/chain.ts';

interface Words {
  area: AuditArea;
  text: string;
  refused?: true;
  run?: string;
}

type EntryOf<Type> = SiteEntry & { type: Type };

function done(area: AuditArea, text: string, comment?: string): Words {
  return { area, text: comment ? `${text}: ${comment}` : text };
}

function refused(area: AuditArea, text: string, reason?: string): Words {
  return { ...done(area, text, reason), refused: true };
}

function reviewed(text: string, { run, comment }: { run: string; comment: string }): Words {
  return { ...done('review', text, comment), run };
}

function versionName({ kind, name, version }: Omit<Pin, 'kind'> & { kind: string }): string {
  return `${kind} ${name}, version ${version}`;
}

function decided(verb: string): (entry: { subject: Pin & { comment: string } }) => Words {
  return ({ subject }) => done('documents', `${verb} ${versionName(subject)}`, subject.comment);
}

function changes({ from, to }: EntryOf<'account-changed'>): string {
  const before = new Map(Object.entries(from));
  return Object.entries(to)
    .map(([trait, value]) => `${trait} from ${String(before.get(trait))} to ${String(value)}`)
    .join(', ');
}

/** A new kind of entry does not compile until it is here. Null stands for one that only pins a run's journal. */
const WORDS: { [Type in SiteEntry['type']]: ((entry: EntryOf<Type>) => Words) | null } = {
  'run-created': null,
  'run-head': null,
  'equipment-probed': ({ endpoint, user, edge }) =>
    done(
      'system',
      `Looked at the OPC UA server ${endpoint}${user ? ` as ${user}` : ''}${edge ? ` through ${edge}` : ''}`,
    ),

  'gap-ruled': ({ subject }) => reviewed(`Ruled "${subject.ruling}" on a control gap`, subject),
  'exceptions-signed-off': ({ subject }) =>
    reviewed(`Signed off the exceptions at journal entries ${subject.exceptions.join(', ')}`, subject),
  'lot-released': ({ subject }) => reviewed('Released the lot', subject),
  'lot-rejected': ({ subject }) => reviewed('Rejected the lot', subject),

  version: (entry) => done('documents', `Saved ${versionName(entry)}`),
  'version-submitted': decided('Submitted'),
  'version-approved': decided('Approved'),
  'version-rejected': decided('Rejected'),
  'version-retired': decided('Retired'),
  'decision-refused': (entry) => refused('documents', `Tried to ${entry.action} ${versionName(entry)}`, entry.reason),

  'job-commanded': ({ operation, jobOrderId, scope, comment }) =>
    done('jobs', `${operation} ${jobOrderId} in ${scope}`, comment),
  'job-refused': ({ operation, jobOrderId, scope, reason, comment }) => {
    const call = `${operation} ${jobOrderId === null ? '' : `${jobOrderId} `}in ${scope}`;
    return refused('jobs', comment ? `${call} ("${comment}")` : call, reason);
  },
  'job-configured': ({ kind, id, scope, valueHash }) =>
    done('jobs', `${valueHash === null ? 'Removed' : 'Set'} ${kind} ${id} in ${scope}`),
  'job-deleted': ({ jobOrderId, scope, state, reason }) =>
    done('jobs', `Deleted ${jobOrderId} in ${scope}, which was ${state}`, reason),

  'alarm-acknowledged': ({ alarm }) => done('alarms', `Acknowledged alarm ${alarm}`),
  'alarms-acknowledged': ({ alarms }) => done('alarms', `Acknowledged alarms ${alarms.join(', ')}`),
  'alarm-shelved': ({ alarm, until, reason }) => done('alarms', `Shelved alarm ${alarm} until ${until}`, reason),
  'alarm-unshelved': ({ alarm }) => done('alarms', `Unshelved alarm ${alarm}`),

  'account-created': ({ name, role }) => done('accounts', `Added the account ${name}, as ${role}`),
  'account-changed': (entry) => done('accounts', `Changed the account ${entry.name}`, changes(entry)),
  'account-removed': ({ name }) => done('accounts', `Removed the account ${name}`),
  'account-locked': ({ name, until, address }) =>
    done('accounts', `Wrong passwords from ${address} locked ${name} until ${until}`),
  'account-unlocked': ({ name }) => done('accounts', `Unlocked the account ${name}`),
  'password-set': ({ name }) => done('accounts', `Set the password of ${name}`),
  'password-changed': () => done('accounts', 'Changed their own password'),
  'token-created': ({ name, role }) => done('accounts', `Created the token ${name}, as ${role}`),
  'token-revoked': ({ name }) => done('accounts', `Revoked the token ${name}`),

  login: ({ address }) => done('access', `Signed in from ${address}`),
  logout: () => done('access', 'Signed out'),
  'idle-logout': () => done('access', 'Was signed out for being idle'),
  'login-refused': ({ address }) => refused('access', `Tried to sign in from ${address}`),
  'signature-refused': ({ address }) => refused('access', `Tried to give a signature from ${address}`),
  'password-refused': ({ address }) => refused('access', `Tried to change their password from ${address}`),
  'request-refused': ({ request, address, reason }) =>
    refused('access', address ? `${request} from ${address}` : request, reason),
  'refusals-counted': ({ count, since }) =>
    refused('access', `At least ${count} more requests in the hour from ${since}, counted but not listed`),

  maintenance: ({ action, subject }) => done('system', `Maintenance, ${action}`, subject),
  backup: ({ file }) => done('system', `Began a backup to ${file}`),
  restore: ({ file }) => done('system', `Restored this data from the backup ${file}`),
  move: ({ target }) => done('system', `Moved this data to ${target}`),
};

export function wordsFor(entry: SiteEntry): Words | undefined {
  try {
    return (WORDS[entry.type] as ((entry: SiteEntry) => Words) | null)?.(entry);
  } catch {
    return done('system', 'An entry that has lost its form', JSON.stringify(entry));
  }
}
