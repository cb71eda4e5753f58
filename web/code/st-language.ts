import type { languages } from 'monaco-editor/editor';
import { SCALAR_TYPES } from '../../engine/documents/model.ts';
import { KEYWORDS } from '../../engine/st/syntax/token.ts';

/** The lexer leaves these to the parser, because they may also be names. */
const DECLARING_WORDS = ['FUNCTION', 'TYPE', 'STRUCT', 'ARRAY', 'CONSTANT'];

export const ST_CONFIGURATION: languages.LanguageConfiguration = {
  comments: { lineComment: '//', blockComment: ['(*', '*)'] },
  brackets: [
    ['(', ')'],
    ['[', ']'],
  ],
  colorizedBracketPairs: [],
  autoClosingPairs: [
    { open: '(', close: ')' },
    { open: '[', close: ']' },
    { open: "'", close: "'", notIn: ['string', 'comment'] },
    { open: '"', close: '"', notIn: ['string', 'comment'] },
  ],
  indentationRules: {
    increaseIndentPattern: /\b(THEN|ELSE|DO|OF|REPEAT|VAR\w*|STRUCT)\s*$/i,
    decreaseIndentPattern: /^\s*(END_[A-Z]+|ELSE|ELSIF|UNTIL)\b/i,
  },
};

function commentUntil(end: RegExp): languages.IMonarchLanguageRule[] {
  return [
    [end, 'comment', '@pop'],
    [/[^*]+|\*/, 'comment'],
  ];
}

export const ST_TOKENS: languages.IMonarchLanguage = {
  ignoreCase: true,
  keywords: [...KEYWORDS, ...DECLARING_WORDS],
  types: SCALAR_TYPES,
  tokenizer: {
    root: [
      [/\/\/.*/, 'comment'],
      [/\(\*/, 'comment', '@parenComment'],
      [/\/\*/, 'comment', '@slashComment'],
      [/'(?:\$.|[^'$])*'?|"(?:\$.|[^"$])*"?/, 'string'],
      [/\w+#[+-]?[\w#]+(?:\.\d\w*)?|\d[\d_]*(?:\.\d[\d_]*)?(?:e[+-]?\d+)?/, 'number'],
      [/[a-z_]\w*(?=\s*\((?!\*))/, { cases: { '@keywords': 'keyword', '@default': 'call' } }],
      [/[a-z_]\w*/, { cases: { '@keywords': 'keyword', '@types': 'type', '@default': '' } }],
    ],
    parenComment: commentUntil(/\*\)/),
    slashComment: commentUntil(/\*\//),
  },
};
