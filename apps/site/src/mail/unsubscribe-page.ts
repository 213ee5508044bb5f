import { createHash } from 'node:crypto';
import { markup } from './markup.js';

export interface UnsubscribePage {
  readonly status: number;
  readonly retrySeconds?: number;
  readonly heading: string;
  readonly text: string;
  /** It posts to this page's own path, with that query. */
  readonly button?: { readonly label: string; readonly query: string };
}

const STYLE = markup`
:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif; --page: #f1f4f4; --card: #fff; --ink: #1c2323 }
@media (prefers-color-scheme: dark) { :root { --page: #161c1c; --card: #262e2e; --ink: #dfe4e4 } }
body { margin: 0; padding: 12vh 1rem; background: var(--page); color: var(--ink) }
main { max-width: 26rem; margin: auto; padding: 2rem; border-radius: 10px; background: var(--card) }
h1 { margin: 0; font-size: 1.5rem; line-height: 1.25 }
p, form { margin: 1rem 0 0 }
button { padding: .7rem 1.25rem; border: 0; border-radius: 8px; background: #126b66; color: #fff; font: inherit; font-weight: 600; cursor: pointer }
`;

export const PAGE_HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy': [
    "default-src 'none'",
    `style-src 'sha256-${createHash('sha256').update(STYLE.source).digest('base64')}'`,
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; '),
  'x-content-type-options': 'nosniff',
  // The address holds the token.
  'referrer-policy': 'no-referrer',
  'x-robots-tag': 'noindex',
};

/** It stands alone, as a customer has no account for the app. */
export function pageAsHtml({ heading, text, button }: UnsubscribePage): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>${heading}</title><style>${STYLE}</style>
</head>
<body><main>
<h1>${heading}</h1>
<p>${text}</p>
${button && markup`<form method="post" action="?${button.query}"><button>${button.label}</button></form>`}
</main></body>
</html>
`.source;
}
