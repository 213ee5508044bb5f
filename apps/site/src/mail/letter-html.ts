import { CODE_ID } from './code-picture.js';
import type { Fact, Letter, Link, Tone } from './letter.js';
import { markup, type Markup } from './markup.js';

const ACCENTS: Record<Tone, string> = { good: '#126b66', notice: '#9a5b00', ended: '#9c2f2f' };
const FONT = "font-family:-apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif;word-break:break-word";
const MUTED = 'color:#566060';

/** A narrow screen would break a line at the dash between two times. */
function unbroken(text: string): (Markup | string)[] {
  return text
    .split(/(\d\d:\d\d–\d\d:\d\d)/)
    .map((part, index) => (index % 2 ? markup`<span style="white-space:nowrap">${part}</span>` : part));
}

function row({ label, value, was }: Fact): Markup {
  const cell = `vertical-align:top;font-size:15px;${label ? 'padding:9px 0;border-top:1px solid #e3e8e8' : 'padding:0 0 9px'}`;
  const before = was && markup`<div style="${MUTED};font-size:14px">was <s>${unbroken(was)}</s></div>`;
  return markup`<tr>
<th scope="row" align="left" width="96" style="${cell};${MUTED};font-weight:400">${label}</th>
<td style="${cell};white-space:pre-line">${unbroken(value)}${before}</td>
</tr>`;
}

function button({ label, url }: Link): Markup {
  const style = `display:inline-block;padding:11px 20px;border-radius:8px;background:${ACCENTS.good};color:#ffffff`;
  return markup`<p style="margin:20px 0 0"><a href="${url}" style="${style};font-weight:600;text-decoration:none">${label}</a></p>`;
}

/** Tables and inline styles are all that every mail program understands. Nothing is fetched. */
export function letterAsHtml(letter: Letter): string {
  const { hotel, subject, heading, paragraphs, facts, code, action, smallPrint, unsubscribe } = letter;
  const accent = ACCENTS[letter.tone];
  return markup`<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1"><title>${subject}</title></head>
<body style="margin:0;background:#f1f4f4">
<table role="presentation" width="100%" cellpadding="0" cellspacing="0"><tr><td align="center" style="padding:24px 12px">
<table role="presentation" width="100%" cellpadding="0" cellspacing="0" style="max-width:580px;${FONT};font-size:16px;line-height:1.5;color:#1c2323;text-align:left">
<tr><td style="padding:26px 24px;background:#ffffff;border-top:4px solid ${accent};border-radius:4px 4px 10px 10px">
<p style="margin:0;${MUTED};font-size:13px;font-weight:600;letter-spacing:.06em;text-transform:uppercase">${hotel}</p>
<h1 style="margin:4px 0 20px;font-size:24px;line-height:1.25;color:${accent}">${heading}</h1>
${paragraphs.map((paragraph) => markup`<p style="margin:0 0 14px">${paragraph}</p>\n`)}
${code && markup`<p style="margin:0;text-align:center"><img src="cid:${CODE_ID}" alt="Your visitor pass" width="220" height="220"></p>`}
<table width="100%" cellpadding="0" cellspacing="0" style="margin-top:20px;border-bottom:1px solid #e3e8e8">${facts.map(row)}</table>
${action && button(action)}
<p style="margin:24px 0 0">Kind regards,<br>${hotel}</p>
</td></tr>
<tr><td style="padding:16px 24px;font-size:13px;${MUTED}">${smallPrint}${unsubscribe && markup`<br><a href="${unsubscribe.url}" style="${MUTED}">${unsubscribe.label}</a>`}</td></tr>
</table>
</td></tr></table>
</body>
</html>
`.source;
}
