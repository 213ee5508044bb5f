import { plain } from './grid.js';
import type { TableField } from './table.js';

/** Without case, accents, spaces, punctuation, or a remark in brackets. */
export const keyOf = (heading: string): string =>
  plain(heading.slice(0, 200))
    .replaceAll(/\([^)]*\)|\[[^\]]*\]/g, '')
    .replaceAll(/[^\p{L}\p{N}]/gu, '');

export const keys = (...languages: string[]): string[] => languages.flatMap((words) => words.split(',').map(keyOf));

const START = 'start, begin, starts, begins, from, starts at, start at, Beginn, Anfang, von, début, inicio, desde';
const END = 'end, ends, finish, until, to, ends at, end at, Ende, bis, fin, hasta';
const DESCRIPTION = 'description, Beschreibung, descripción';

/** In English, German, French and Spanish, the best first. Fields choose in this order, and no two share a column. */
export const USUAL_HEADINGS: Readonly<Record<TableField, readonly string[]>> = {
  room: keys(
    'room, room name, meeting room, function room, conference room, Raum, Raumname, Tagungsraum, Saal, salle, sala, salón',
    'resource, resource name, Ressource, recurso, space, location, venue, place, Ort, lieu, emplacement, lugar, ubicación',
  ),
  title: keys(
    'title, subject, brief description, summary, event name, event title, meeting title, Titel, Betreff, Kurzbeschreibung',
    'titre, objet, sujet, brève description, description brève, título, asunto, breve descripción, descripción breve',
    'event, meeting, topic, purpose, Veranstaltung, Thema, Anlass, événement, réunion, evento, reunión',
    DESCRIPTION,
    'name, nom, nombre',
  ),
  start: keys(
    'start time, begin time, time from, from time, Startzeit, Anfangszeit, Beginnt um, Uhrzeit von, heure de début',
    'heure début, hora de inicio, hora inicio, start date time, start date and time, start UTC, dtstart',
    START,
    'time, Uhrzeit, Zeit, heure, horaire, hora, horario, date time, when',
  ),
  date: keys(
    'start date, begin date, date from, from date, Startdatum, Anfangsdatum, Beginnt am, date de début, date début',
    'fecha de inicio, fecha inicio, date, Datum, fecha, event date, meeting date, day, Tag, jour, día',
    START,
  ),
  end: keys(
    'end time, finish time, time to, to time, Endzeit, Endet um, Uhrzeit bis, heure de fin, heure fin, hora de fin',
    'hora fin, hora de finalización, end date time, end date and time, end UTC, dtend',
    END,
  ),
  endDate: keys(
    'end date, finish date, date to, to date, Enddatum, Endet am, date de fin, date fin, fecha de fin, fecha fin',
    'fecha de finalización',
    END,
  ),
  duration: keys(
    'duration, length, duration minutes, duration min, duration hours, minutes, hours, Dauer, Minuten, Stunden',
    'durée, duración, minutos',
  ),
  zone: keys('time zone, Zeitzone, fuseau horaire, zona horaria'),
  note: keys(
    'note, notes, full description, Notiz, Notizen, vollständige Beschreibung, description complète, nota, notas',
    'descripción completa',
    DESCRIPTION,
    'comment, comments, remarks, details, Bemerkung, Bemerkungen, Kommentar, remarque, remarques, commentaire',
    'observaciones, comentarios',
  ),
  status: keys('status, confirmation status, booking status, Bestätigungsstatus, statut, état, estado'),
  approval: keys('approval status, Genehmigungsstatus'),
  private: keys('private, privat, privé, privado'),
  customer: keys(
    'customer, customer name, client, client name, guest, guest name, Kunde, Kundenname, Gast, cliente, company, Firma',
    'société, empresa, contact, contact name, Ansprechpartner, contacto, organiser, organizer, meeting organizer',
    'Veranstalter, organisateur, organizador, booked for, name, nom, nombre, user, Benutzer, utilisateur, usuario',
    'booked by, created by, erstellt von, créé par, creada por, creado por',
  ),
  phone: keys('customer phone, phone, phone number, telephone, tel, mobile, Telefon, Telefonnummer, teléfono'),
  email: keys('customer email, email, email address, mail, E-Mail-Adresse, courriel, correo, correo electrónico'),
  attendees: keys(
    'attendees, head count, people, persons, pax, guests, participants, delegates, Teilnehmer, Teilnehmerzahl',
    'Personen, personnes, asistentes, personas, participantes',
  ),
  layout: keys('layout, set-up, seating, Bestuhlung, disposition, configuration, montaje, disposición'),
  area: keys('hotel, hotel name, area, property, Bereich, domaine'),
  roomId: keys('room id'),
  bookingId: keys('booking id, booking number'),
  uid: keys('uid, reference number, reference, Referenznummer, numéro de référence, número de referencia'),
  created: keys('created, created at, created on, erstellt, erstellt am, créé, créé le, creado'),
};
