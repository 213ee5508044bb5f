import { expect, test } from 'vitest';
import { readVisitorList } from './read-visitor-list.js';

const ada = { name: 'Ada Lovelace', email: 'ada@quill.example' };
const bo = { name: 'Bö Peep', email: 'bo@sheep.example' };
const ofFirms = [
  { ...ada, company: 'Quill, Ltd' },
  { ...bo, company: 'Sheep' },
];

test.each([
  'Ada Lovelace <ada@quill.example>; Bö Peep <bo@sheep.example>;',
  'To: "Ada Lovelace" <ada@quill.example>, \'Bö Peep\' <mailto:bo@sheep.example>',
  'Ada Lovelace <ada@quill.example>\r\n\r\nBö  Peep <bo@sheep.example>\r\n',
  'Guests for Friday:\n- Ada Lovelace, ada@quill.example\n- Bö Peep, bo@sheep.example',
  '1. Ada Lovelace (ada@quill.example)\n2) Bö Peep – bo@sheep.example',
  'ada@quill.example\tAda Lovelace\nbo@sheep.example\tBö Peep',
  'Ada Lovelace ada@quill.example\nBö Peep bo@sheep.example',
  'First name,Last name,E-mail\nAda,Lovelace,ada@quill.example\nBö,Peep,bo@sheep.example',
  'Name;Vorname;E-Mail-Adresse\nLovelace;Ada;ada@quill.example\nPeep;Bö;bo@sheep.example',
  '```\nName,Email\nAda Lovelace,ada@quill.example\nBö Peep,bo@sheep.example\n```',
  '| Name | Email |\n|---|---|\n| Ada Lovelace | ada@quill.example |\n| Bö Peep | bo@sheep.example |',
  'Ada Lovelace <\u202Aada@quill.example\u202C>\nBö Peep, bo@sheep.example\u200B',
  'Visitors\nAda Lovelace <ada@quill.example>\nBö Peep <bo@sheep.example>',
])('%j', (text) => {
  expect(readVisitorList(text)).toEqual({ visitors: [ada, bo], problems: [] });
});

test.each([
  'Name,Company,Email\nAda Lovelace,"Quill, Ltd",ada@quill.example\nBö Peep,Sheep,bo@sheep.example',
  '\uFEFFsep=;\r\nGuests;;\r\n;;\r\nEMAIL;name ; COMPANY\r\nada@quill.example;Ada Lovelace;Quill, Ltd\r\n;;\r\nbo@sheep.example;Bö Peep;Sheep',
  'No.\tFull name\tDiet\tOrganisation\tMail\n1\tAda Lovelace\tVegan\tQuill, Ltd\tada@quill.example\n2\tBö Peep\t\tSheep\tbo@sheep.example',
  'Ada\u00A0Lovelace; Quill, Ltd; ada@quill.example\nBö\u00A0Peep; Sheep; bo@sheep.example',
  '1\tAda Lovelace\tQuill, Ltd\tada@quill.example\n2\tBö Peep\tSheep\tbo@sheep.example',
])('%j', (text) => {
  expect(readVisitorList(text)).toEqual({ visitors: ofFirms, problems: [] });
});

test('a name alone will do, and a phone is known by its looks', () => {
  expect(readVisitorList('Cher\nAda Lovelace, +44 (20) 7946 0101\nPeep, Bo <bo@sheep.example>').visitors).toEqual([
    { name: 'Cher' },
    { name: 'Ada Lovelace', phone: '+44 (20) 7946 0101' },
    { name: 'Peep, Bo', email: bo.email },
  ]);
});

test.each([
  ['Lovelace, Ada\nPeep, Bo', /not clear which/],
  ['Ada Lovelace, Bo Peep', /not clear which/],
  ['ada@quill.example; bo@sheep.example', /no name/],
  ['Name,Email\nAda Lovelace,ada at quill', /email must be one mail address/],
  ['Name,Email\n"Ada Lovelace,ada@quill.example', /quotation mark/],
  ['Company,Email\nQuill Ltd,ada@quill.example', /no column for the names/],
  ['"\n'.repeat(100_000), /1000 people/],
  ['Ada Lovelace\n'.repeat(1001), /1000 people/],
])('what is unclear is named, and not guessed: %#', (text, why) => {
  const { visitors, problems } = readVisitorList(text);

  expect(visitors).toEqual([]);
  expect(problems[0]?.detail).toMatch(why);
});

test.each([
  'Ada Lovelace\tGuest\tada@quill.example\n王芳\tSpeaker\twang@quill.example',
  'Ada Lovelace\tGuest\n王芳\tSpeaker',
])('one who is called a guest is not taken for a header: %j', (text) => {
  expect(readVisitorList(text).visitors.map(({ name }) => name)).toEqual(['Ada Lovelace', '王芳']);
});

test('a list with many open quotation marks is given up, and says so', () => {
  const { problems } = readVisitorList(`Name,Email\n${'a"b,"c\n'.repeat(900)}`);
  expect(problems.at(-1)?.detail).toMatch(/the rest was not read/);
});
