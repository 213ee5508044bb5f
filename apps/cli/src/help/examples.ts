type Example = readonly [purpose: string, line: string];

const BROKERS = '--brokers kafka1:9092,kafka2:9092,kafka3:9092';

/** What each command's help ends with. A test checks that it has some, and takes the flags in them. */
export const EXAMPLES: Partial<Record<string, Example[]>> = {
  roomlog: [
    ['Try it, with invented hotels, at http://127.0.0.1:3000', 'roomlog start --sample --data trial'],
    ['Run it on one machine', 'roomlog start --data /var/lib/roomlog'],
  ],
  'roomlog start': [
    ['Try it, with invented hotels', 'roomlog start --sample --data trial'],
    ['Behind a proxy on this machine', 'roomlog start --data /var/lib/roomlog --trust-proxy 127.0.0.1'],
    ['Three sites, on Kafka', `roomlog start --sites 3 ${BROKERS}`],
  ],
  'roomlog aggregator': [['Run two or more, each with a folder of its own', `roomlog aggregator ${BROKERS}`]],
  'roomlog site': [['Beside an aggregator on the same brokers', `roomlog site --name berlin ${BROKERS}`]],
  'roomlog doctor': [
    ['With the flags or variables of "roomlog start"', 'roomlog doctor --data /var/lib/roomlog'],
    ['For one site', `roomlog doctor site --name berlin ${BROKERS}`],
  ],
  'roomlog relay': [
    [
      'With the password of "lobby" in ROOMLOG_PASSWORD',
      'roomlog relay --upstream https://rooms.example.com --username lobby',
    ],
  ],
  'roomlog audit': [
    ['Check the whole history', 'roomlog audit verify'],
    ['Read the history of one room', 'roomlog audit replay --room berlin-cedar'],
  ],
  'roomlog audit verify': [
    ["The embedded log, and a site's replica", 'roomlog audit verify --replica data/replica-site-1.sqlite'],
    ['A log on Kafka', `roomlog audit verify ${BROKERS}`],
  ],
  'roomlog audit replay': [
    ['Who was refused this room', 'roomlog audit replay --room berlin-cedar --outcome refused'],
    ['For a spreadsheet', 'roomlog audit replay --hotel berlin --from 2031-05-01T00:00Z --csv > may.csv'],
    ['How all stood then, for SQL', 'roomlog audit replay --until 2031-05-06T09:00+02:00 --into then.sqlite'],
  ],
  'roomlog follow': [
    ['All so far, and then each as it comes', `roomlog follow ${BROKERS}`],
    ['All so far, from the embedded log', 'roomlog follow --once > events.jsonl'],
  ],
  'roomlog export': [
    [
      "A month's bookings, with an API key in ROOMLOG_TOKEN",
      'roomlog export --hotel berlin --from 2031-05-01 --to 2031-06-01 --output may.xlsx',
    ],
    ['All rooms', 'roomlog export rooms --separator semicolon > rooms.csv'],
  ],
  'roomlog rebuild': [['One of the sites of "roomlog start"', 'roomlog rebuild --data data --name site-1']],
  'roomlog backup': [
    ['The embedded log', 'roomlog backup hotel.roomlog --data /var/lib/roomlog'],
    ['A log on Kafka', `roomlog backup hotel.roomlog ${BROKERS}`],
  ],
  'roomlog restore': [
    ['Into a new folder', 'roomlog restore hotel.roomlog --data new-data'],
    ['Into new topics', `roomlog restore hotel.roomlog --prefix restored- ${BROKERS}`],
  ],
  'roomlog reset-password': [
    ['For "admin"', 'roomlog reset-password --data /var/lib/roomlog'],
    ['For somebody else', 'roomlog reset-password --username ann --public-url https://rooms.example.com'],
  ],
  'roomlog import': [
    [
      'See what would happen, with an API key in ROOMLOG_TOKEN',
      'roomlog import bookings.xlsx --hotel berlin --dry-run',
    ],
    ['Book them', 'roomlog import bookings.xlsx --hotel berlin --create-rooms --report report.csv'],
  ],
  'roomlog load': [
    ["As fast as it goes, with the admin's password in ROOMLOG_PASSWORD", 'roomlog load --callers 256 --seconds 10'],
    ['Latency at a fixed rate', 'roomlog load --rate 2000 --producers 2'],
  ],
};
