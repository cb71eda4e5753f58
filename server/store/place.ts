/** Where a site's store is: in PostgreSQL if there is a `databaseUrl`, else in the data folder. */
export interface Place {
  data: string;
  databaseUrl?: string;
}

/** For messages, and so without the user and the password. */
export function nameOfDatabase(url: string): string {
  const { host, pathname, search, hash } = new URL(url);
  // Part of the password would be taken for the host or the database, and be shown as that.
  if (/^[^=]*@/.test(pathname + search + hash))
    throw new Error('In the password of databaseUrl, write / as %2F, ? as %3F and # as %23');
  return `the database ${host}${pathname}`;
}

export function nameOfPlace({ data, databaseUrl }: Place): string {
  return databaseUrl ? nameOfDatabase(databaseUrl) : data;
}
