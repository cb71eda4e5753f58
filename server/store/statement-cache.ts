/** An `in` list or an insert of several rows has a text for each length, so the texts have no bound of their own. */
const PREPARED_CHARACTERS = 1_000_000;

/** Keeps the statements that were used last, up to so many characters of their texts. */
export function statementCache<Statement>(
  prepare: (sql: string) => Statement,
  mostCharacters: number = PREPARED_CHARACTERS,
): (sql: string) => Statement {
  const statements = new Map<string, Statement>();
  let characters = 0;
  return (sql) => {
    const statement = statements.get(sql) ?? prepare(sql);
    if (!statements.delete(sql)) characters += sql.length;
    statements.set(sql, statement);
    while (characters > mostCharacters) {
      const [oldest = ''] = statements.keys();
      statements.delete(oldest);
      characters -= oldest.length;
    }
    return statement;
  };
}
