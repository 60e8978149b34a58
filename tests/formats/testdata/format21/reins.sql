CREATE TABLE projects (
  id   TEXT PRIMARY KEY,
  path TEXT NOT NULL UNIQUE,
  data TEXT NOT NULL
) STRICT;
CREATE TABLE threads (
  id         TEXT PRIMARY KEY,
  project    TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
  title_key  TEXT NOT NULL,    -- the title in lower case
  updated_at INTEGER NOT NULL,
  archived   INTEGER NOT NULL,
  prominent  INTEGER NOT NULL, -- busy, unread or pinned: listed however old it is
  data       TEXT NOT NULL
) STRICT;
CREATE TABLE records (
  thread    TEXT PRIMARY KEY REFERENCES threads ON DELETE CASCADE,
  unsettled INTEGER NOT NULL, -- work is under way, which the next start must close if this server dies
  data      TEXT NOT NULL
) STRICT;
CREATE TABLE turns (
  thread TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  number INTEGER NOT NULL,
  data   TEXT NOT NULL, era INTEGER NOT NULL DEFAULT 0, key INTEGER AS ((era << 24) + number),
  PRIMARY KEY (thread, number)
) STRICT;
CREATE TABLE items (
  id     INTEGER PRIMARY KEY,
  thread TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  seq    INTEGER NOT NULL,
  turn   INTEGER NOT NULL,
  parent INTEGER NOT NULL,
  kind   TEXT NOT NULL,
  folds  INTEGER NOT NULL,
  open   INTEGER NOT NULL,
  data   TEXT NOT NULL, -- clipped
  UNIQUE (thread, seq)
) STRICT;
CREATE TABLE item_bodies (
  item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
  data TEXT NOT NULL
, deflated BLOB) STRICT;
CREATE TABLE receipts (
  id      TEXT NOT NULL UNIQUE,
  project TEXT NOT NULL,
  thread  TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  prompt  TEXT NOT NULL
) STRICT;
CREATE TABLE drafts (
  owner TEXT PRIMARY KEY, -- a thread or a project
  data  TEXT NOT NULL
) STRICT;
CREATE TABLE attachments (
  id         TEXT PRIMARY KEY,
  thread     TEXT NOT NULL, -- empty until it is sent
  created_at INTEGER NOT NULL,
  data       TEXT NOT NULL
) STRICT;
CREATE TABLE journal (
  thread   TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  position INTEGER NOT NULL,
  data     TEXT NOT NULL, deflated BLOB,
  UNIQUE (thread, position)
) STRICT;
CREATE TABLE call_groups (
  id      INTEGER PRIMARY KEY,
  project TEXT NOT NULL,
  backend TEXT NOT NULL, -- that of the call's turn, or 'user' for the user's own command
  kind    TEXT NOT NULL,
  outcome TEXT NOT NULL,
  UNIQUE (project, backend, kind, outcome)
) STRICT;
CREATE TABLE calls (
  item       INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
  thread     TEXT NOT NULL,
  call_group INTEGER NOT NULL,
  title      TEXT NOT NULL,
  paths      TEXT NOT NULL -- one a line
) STRICT;
CREATE TABLE call_counts (
  project     TEXT NOT NULL,
  kind        TEXT NOT NULL,
  slot        INTEGER NOT NULL,
  backend     TEXT NOT NULL,
  ok          INTEGER NOT NULL,
  failed      INTEGER NOT NULL,
  denied      INTEGER NOT NULL,
  interrupted INTEGER NOT NULL,
  PRIMARY KEY (project, kind, slot, backend)
) STRICT, WITHOUT ROWID;
CREATE TABLE search_items (
  item    INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
  digest  INTEGER NOT NULL,
  pending INTEGER NOT NULL -- that text is not in the index yet
) STRICT;
CREATE VIRTUAL TABLE search USING fts5 (
  tokens, content = '', contentless_delete = 1, detail = none,
  tokenize = "ascii tokenchars '!""#$%&''()*+,-./:;<=>?@[\]^_`{|}~'"
);
CREATE TABLE spending (
  thread      TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  turn        INTEGER NOT NULL,
  place       INTEGER NOT NULL, -- in the turn's list
  at          INTEGER NOT NULL,
  project     TEXT NOT NULL,
  backend     TEXT NOT NULL,
  model       TEXT NOT NULL,
  input       INTEGER NOT NULL,
  cache_read  INTEGER NOT NULL,
  cache_write INTEGER NOT NULL,
  output      INTEGER NOT NULL,
  cost        INTEGER NOT NULL, -- in billionths of a dollar, so that what is added and taken away leaves nothing
  estimated   INTEGER NOT NULL,
  unpriced    INTEGER NOT NULL,
  PRIMARY KEY (thread, turn, place)
) STRICT, WITHOUT ROWID;
CREATE TABLE spending_sums (
  span        INTEGER NOT NULL,
  at          INTEGER NOT NULL, -- a multiple of span
  project     TEXT NOT NULL,
  backend     TEXT NOT NULL,
  model       TEXT NOT NULL,
  shares      INTEGER NOT NULL, -- how many rows are summed
  input       INTEGER NOT NULL,
  cache_read  INTEGER NOT NULL,
  cache_write INTEGER NOT NULL,
  output      INTEGER NOT NULL,
  cost        INTEGER NOT NULL,
  estimated   INTEGER NOT NULL,
  unpriced    INTEGER NOT NULL,
  PRIMARY KEY (span, at, project, backend, model)
) STRICT, WITHOUT ROWID;
CREATE TABLE limits (
  backend TEXT NOT NULL,
  account TEXT NOT NULL, -- a thread.Account
  name    TEXT NOT NULL,
  at      INTEGER NOT NULL,
  data    TEXT NOT NULL,
  PRIMARY KEY (backend, account, name)
) STRICT, WITHOUT ROWID;
CREATE TABLE sources (
  handle TEXT PRIMARY KEY,
  thread TEXT NOT NULL, -- empty while the session has nothing to import
  data   TEXT NOT NULL
) STRICT;
CREATE TABLE source_turns (
  key    TEXT NOT NULL,
  thread TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  items  INTEGER NOT NULL, -- how many of its top-level items
  PRIMARY KEY (key, thread)
) STRICT, WITHOUT ROWID;
CREATE TABLE checkpoint_holds (
  thread     TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  checkpoint TEXT NOT NULL,
  until      INTEGER NOT NULL,
  PRIMARY KEY (thread, checkpoint)
) STRICT, WITHOUT ROWID;
CREATE TABLE followed_files (
  thread TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  path   TEXT NOT NULL, -- relative to the workspace, with slashes
  PRIMARY KEY (thread, path)
) STRICT, WITHOUT ROWID;
CREATE TABLE cut_turns (
  thread TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  key    INTEGER NOT NULL,
  data   TEXT NOT NULL,
  PRIMARY KEY (thread, key)
) STRICT;
CREATE TABLE cuts (
  thread    TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  id        INTEGER NOT NULL, -- counts from 1
  last_seq  INTEGER NOT NULL,
  cut_seqs  TEXT NOT NULL,
  cut_keys  TEXT NOT NULL,
  data      TEXT NOT NULL,
  PRIMARY KEY (thread, id)
) STRICT;
CREATE TABLE endings (
  thread TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  key    INTEGER NOT NULL,
  data   TEXT NOT NULL,
  PRIMARY KEY (thread, key)
) STRICT, WITHOUT ROWID;
CREATE TABLE shared_attachments (
  attachment TEXT NOT NULL,
  thread     TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  PRIMARY KEY (attachment, thread)
) STRICT, WITHOUT ROWID;
CREATE TABLE rewinds (
  thread  TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  id      INTEGER NOT NULL, -- counts from 1
  pending INTEGER NOT NULL, -- under way, which the next start must own up to if this server dies
  data    TEXT NOT NULL,
  PRIMARY KEY (thread, id)
) STRICT;
CREATE TABLE worktrees (
  root TEXT PRIMARY KEY,
  data TEXT NOT NULL
) STRICT;
CREATE TABLE touches (
  thread TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  path   TEXT NOT NULL,
  at     INTEGER NOT NULL,
  PRIMARY KEY (thread, path)
) STRICT, WITHOUT ROWID;
CREATE TABLE allowed_hooks (
  project TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
  hash    TEXT NOT NULL,
  PRIMARY KEY (project, hash)
) STRICT;
CREATE TABLE rules (
  id      INTEGER PRIMARY KEY AUTOINCREMENT,
  project TEXT REFERENCES projects ON DELETE CASCADE, -- null for every project
  thread  TEXT REFERENCES threads ON DELETE CASCADE, -- null for the whole project
  action  TEXT NOT NULL,
  kind    TEXT NOT NULL,
  pattern TEXT NOT NULL,
  outside INTEGER NOT NULL
) STRICT;
CREATE TABLE tallies (
  thread TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  per    TEXT NOT NULL, -- 'turn' for the newest turn, or 'thread'
  turn   TEXT NOT NULL, -- names that turn
  money  REAL NOT NULL,
  tokens REAL NOT NULL,
  steps  REAL NOT NULL,
  time   REAL NOT NULL, -- in minutes
  PRIMARY KEY (thread, per)
) STRICT, WITHOUT ROWID;
CREATE TABLE day_tallies (
  day    TEXT PRIMARY KEY, -- the local date
  money  REAL NOT NULL,
  tokens REAL NOT NULL,
  steps  REAL NOT NULL,
  time   REAL NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE schedules (
  id      TEXT PRIMARY KEY,
  project TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
  data    TEXT NOT NULL -- with its latest runs, so that one write takes a due time and records its run
) STRICT;
CREATE TABLE races (
  id      TEXT PRIMARY KEY,
  project TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
  running INTEGER NOT NULL, -- which the next start goes on with
  data    TEXT NOT NULL,
  prompts TEXT NOT NULL
) STRICT;
CREATE TABLE race_threads (
  thread TEXT PRIMARY KEY,
  race   TEXT NOT NULL REFERENCES races ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE TABLE chore_spending (
  at          INTEGER NOT NULL,
  project     TEXT REFERENCES projects ON DELETE CASCADE,
  backend     TEXT NOT NULL,
  model       TEXT NOT NULL,
  input       INTEGER NOT NULL,
  cache_read  INTEGER NOT NULL,
  cache_write INTEGER NOT NULL,
  output      INTEGER NOT NULL,
  cost        INTEGER NOT NULL,
  estimated   INTEGER NOT NULL,
  unpriced    INTEGER NOT NULL
) STRICT;
CREATE TABLE devices (
  id        TEXT PRIMARY KEY,
  hash      TEXT NOT NULL UNIQUE,
  name      TEXT NOT NULL,
  paired_at INTEGER NOT NULL,
  seen_at   INTEGER NOT NULL
) STRICT;
CREATE TABLE deletions (
  number     INTEGER PRIMARY KEY,
  id         TEXT NOT NULL,
  unfinished INTEGER NOT NULL -- the thread still has rows, which the next start must delete if this server dies
) STRICT;
CREATE TABLE joined_projects (
  project TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
  former  TEXT NOT NULL,
  PRIMARY KEY (project, former)
) STRICT, WITHOUT ROWID;
DELETE FROM allowed_hooks;
INSERT INTO allowed_hooks VALUES ('ggjxthsyxseq','hash');
DELETE FROM attachments;
INSERT INTO attachments VALUES ('abdfwolaa7rwt3wsc6svnghnw4','31320dc5a2bf7f24',1799099861340,'{"id":"abdfwolaa7rwt3wsc6svnghnw4","name":"hint.txt","mediaType":"text/plain; charset=utf-8","size":6,"path":"/STAGE/data/attachments/abdfwolaa7rwt3wsc6svnghnw4/hint.txt"}');
DELETE FROM call_counts;
INSERT INTO call_counts VALUES ('','',999499,'claude',3,0,1,1);
INSERT INTO call_counts VALUES ('','',999499,'native',4,1,0,0);
INSERT INTO call_counts VALUES ('','agent',999499,'claude',1,0,0,0);
INSERT INTO call_counts VALUES ('','edit',999499,'native',2,0,0,0);
INSERT INTO call_counts VALUES ('','read',999499,'claude',1,0,0,0);
INSERT INTO call_counts VALUES ('','read',999499,'native',1,0,0,0);
INSERT INTO call_counts VALUES ('','shell',999499,'claude',1,0,1,1);
INSERT INTO call_counts VALUES ('','shell',999499,'native',1,1,0,0);
INSERT INTO call_counts VALUES ('ggjxthsyxseq','',999499,'claude',3,0,1,1);
INSERT INTO call_counts VALUES ('ggjxthsyxseq','',999499,'native',4,1,0,0);
INSERT INTO call_counts VALUES ('ggjxthsyxseq','agent',999499,'claude',1,0,0,0);
INSERT INTO call_counts VALUES ('ggjxthsyxseq','edit',999499,'native',2,0,0,0);
INSERT INTO call_counts VALUES ('ggjxthsyxseq','read',999499,'claude',1,0,0,0);
INSERT INTO call_counts VALUES ('ggjxthsyxseq','read',999499,'native',1,0,0,0);
INSERT INTO call_counts VALUES ('ggjxthsyxseq','shell',999499,'claude',1,0,1,1);
INSERT INTO call_counts VALUES ('ggjxthsyxseq','shell',999499,'native',1,1,0,0);
DELETE FROM call_groups;
INSERT INTO call_groups VALUES (1,'ggjxthsyxseq','native','shell','running');
INSERT INTO call_groups VALUES (2,'ggjxthsyxseq','native','shell','failed');
INSERT INTO call_groups VALUES (3,'ggjxthsyxseq','native','read','running');
INSERT INTO call_groups VALUES (4,'ggjxthsyxseq','native','read','ok');
INSERT INTO call_groups VALUES (5,'ggjxthsyxseq','native','edit','running');
INSERT INTO call_groups VALUES (6,'ggjxthsyxseq','native','edit','ok');
INSERT INTO call_groups VALUES (7,'ggjxthsyxseq','claude','agent','running');
INSERT INTO call_groups VALUES (8,'ggjxthsyxseq','claude','read','running');
INSERT INTO call_groups VALUES (9,'ggjxthsyxseq','claude','read','ok');
INSERT INTO call_groups VALUES (10,'ggjxthsyxseq','claude','agent','ok');
INSERT INTO call_groups VALUES (11,'ggjxthsyxseq','claude','shell','running');
INSERT INTO call_groups VALUES (12,'ggjxthsyxseq','claude','shell','denied');
INSERT INTO call_groups VALUES (13,'ggjxthsyxseq','claude','shell','interrupted');
INSERT INTO call_groups VALUES (14,'ggjxthsyxseq','native','shell','ok');
INSERT INTO call_groups VALUES (15,'ggjxthsyxseq','claude','shell','ok');
DELETE FROM calls;
INSERT INTO calls VALUES (1886492935847938,'31320dc5a2bf7f24',2,'yes ''a long output'' | head -n 1500; echo needle; exit 3','');
INSERT INTO calls VALUES (1886492935847939,'31320dc5a2bf7f24',4,'/STAGE/home/project/notes.txt','/STAGE/home/project/notes.txt');
INSERT INTO calls VALUES (1886492935847940,'31320dc5a2bf7f24',6,'/STAGE/home/project/notes.txt','/STAGE/home/project/notes.txt');
INSERT INTO calls VALUES (1886492935847943,'31320dc5a2bf7f24',6,'/STAGE/home/project/extra.txt','/STAGE/home/project/extra.txt');
INSERT INTO calls VALUES (1886492936896513,'78923590b4c560a7',10,'Look','');
INSERT INTO calls VALUES (1886492936896514,'78923590b4c560a7',9,'/STAGE/home/project/README.md','/STAGE/home/project/README.md');
INSERT INTO calls VALUES (1886492937945089,'78923590b4c560a7',12,'touch asked','');
INSERT INTO calls VALUES (1886492937945092,'78923590b4c560a7',13,'touch never','');
INSERT INTO calls VALUES (1886492937945094,'e8ab50dd8ac28ba1',14,'echo won > race.txt','');
INSERT INTO calls VALUES (1886492940042240,'e5904d18ef4dd4c1',15,'echo won > race.txt','');
DELETE FROM checkpoint_holds;
INSERT INTO checkpoint_holds VALUES ('08d590aee7ffc44c','0f2287157f7cb0dd40498c7a92f74b6975fa2d57',9223372036854775807);
INSERT INTO checkpoint_holds VALUES ('08d590aee7ffc44c','1371e844547d1c3fa33eb3622d5f3a98947f6106',9223372036854775807);
INSERT INTO checkpoint_holds VALUES ('08d590aee7ffc44c','4e57568c5f5fd6c3817e7b675a607527db314a50',9223372036854775807);
INSERT INTO checkpoint_holds VALUES ('08d590aee7ffc44c','77823ecd61c6bcfe24e988dcbd150d9265598c50',9223372036854775807);
INSERT INTO checkpoint_holds VALUES ('31320dc5a2bf7f24','0f2287157f7cb0dd40498c7a92f74b6975fa2d57',9223372036854775807);
INSERT INTO checkpoint_holds VALUES ('31320dc5a2bf7f24','1371e844547d1c3fa33eb3622d5f3a98947f6106',9223372036854775807);
INSERT INTO checkpoint_holds VALUES ('31320dc5a2bf7f24','4e57568c5f5fd6c3817e7b675a607527db314a50',9223372036854775807);
INSERT INTO checkpoint_holds VALUES ('31320dc5a2bf7f24','77823ecd61c6bcfe24e988dcbd150d9265598c50',9223372036854775807);
INSERT INTO checkpoint_holds VALUES ('78923590b4c560a7','77823ecd61c6bcfe24e988dcbd150d9265598c50',9223372036854775807);
INSERT INTO checkpoint_holds VALUES ('e5904d18ef4dd4c1','1371e844547d1c3fa33eb3622d5f3a98947f6106',1799103463977);
INSERT INTO checkpoint_holds VALUES ('e5904d18ef4dd4c1','77823ecd61c6bcfe24e988dcbd150d9265598c50',9223372036854775807);
INSERT INTO checkpoint_holds VALUES ('e5904d18ef4dd4c1','ebf2f03823cda46cf4fd2a01e3a7087d4ac50341',9223372036854775807);
INSERT INTO checkpoint_holds VALUES ('e8ab50dd8ac28ba1','1371e844547d1c3fa33eb3622d5f3a98947f6106',1799103463688);
INSERT INTO checkpoint_holds VALUES ('e8ab50dd8ac28ba1','77823ecd61c6bcfe24e988dcbd150d9265598c50',9223372036854775807);
INSERT INTO checkpoint_holds VALUES ('e8ab50dd8ac28ba1','ebf2f03823cda46cf4fd2a01e3a7087d4ac50341',9223372036854775807);
DELETE FROM chore_spending;
INSERT INTO chore_spending VALUES (1799099861841,'ggjxthsyxseq','native','local/scripted',7,0,0,0,0,0,1);
DELETE FROM cut_turns;
INSERT INTO cut_turns VALUES ('31320dc5a2bf7f24',2,'{"number":2,"message":"EIFBDCUEJUE5N2XAATIYFIIECS","settings":{"backend":"native","model":"local/scripted","mode":"full"},"status":"completed","startedAt":1799099861695,"endedAt":1799099861746,"usage":{"input":200,"output":20,"unpriced":true},"spent":[{"at":1799099100000,"backend":"native","model":"local/scripted","usage":{"input":200,"output":20,"unpriced":true}}],"calls":{"edit":1},"files":[{"path":"/STAGE/home/project/extra.txt","change":"added","added":1,"removed":0}],"filesTotal":{"count":1,"added":1,"removed":0},"checkpoints":{"before":"77823ecd61c6bcfe24e988dcbd150d9265598c50","after":"4e57568c5f5fd6c3817e7b675a607527db314a50","workspace":"/STAGE/home/project"},"folded":1}');
DELETE FROM cuts;
INSERT INTO cuts VALUES ('31320dc5a2bf7f24',1,9,'[]','[]','{"status":"idle","record":{"state":{"checklist":[{"text":"Edit","status":"active"}],"usage":{"input":700,"output":70,"unpriced":true},"context":{"used":110,"window":200000},"account":{"label":"API key for local","address":"57f4561a"},"agent":"native","agents":[{"backend":"native","model":"local/scripted","mode":"full"}]},"sessions":{"native":{"handle":"D3NXOX334G27UCRWLFN72RROIV 1 26","account":{"label":"API key for local","address":"57f4561a"}}}}}');
DELETE FROM day_tallies;
INSERT INTO day_tallies VALUES ('2027-01-04',0.0056999999999999993,1870.0,17.0,0.059502019016666657);
DELETE FROM deletions;
DELETE FROM devices;
INSERT INTO devices VALUES ('phone','0000000000000000000000000000000000000000000000000000000000000000','Phone',1799099865786,1799099865786);
DELETE FROM drafts;
INSERT INTO drafts VALUES ('31320dc5a2bf7f24','{"text":"half a thought"}');
DELETE FROM endings;
INSERT INTO endings VALUES ('08d590aee7ffc44c',1,'{"turn":1,"seq":6,"agent":"native","context":{"used":110,"window":200000},"checklist":[{"text":"Edit","status":"active"}]}');
INSERT INTO endings VALUES ('31320dc5a2bf7f24',1,'{"turn":1,"seq":6,"agent":"native","mark":"D3NXOX334G27UCRWLFN72RROIV 1 20","context":{"used":110,"window":200000},"checklist":[{"text":"Edit","status":"active"}]}');
INSERT INTO endings VALUES ('31320dc5a2bf7f24',2,'{"turn":2,"seq":9,"agent":"native","mark":"D3NXOX334G27UCRWLFN72RROIV 1 26","context":{"used":110,"window":200000},"checklist":[{"text":"Edit","status":"active"}]}');
INSERT INTO endings VALUES ('78923590b4c560a7',1,'{"turn":1,"seq":7,"agent":"claude"}');
INSERT INTO endings VALUES ('78923590b4c560a7',2,'{"turn":2,"seq":9,"agent":"claude"}');
INSERT INTO endings VALUES ('e5904d18ef4dd4c1',1,'{"turn":1,"seq":3,"agent":"claude"}');
INSERT INTO endings VALUES ('e8ab50dd8ac28ba1',1,'{"turn":1,"seq":3,"agent":"native","mark":"L24YEM7VF66PI5FWSKG4P3QABI 1 11","context":{"used":110,"window":200000}}');
DELETE FROM followed_files;
INSERT INTO followed_files VALUES ('08d590aee7ffc44c','extra.txt');
INSERT INTO followed_files VALUES ('08d590aee7ffc44c','notes.txt');
INSERT INTO followed_files VALUES ('31320dc5a2bf7f24','extra.txt');
INSERT INTO followed_files VALUES ('31320dc5a2bf7f24','notes.txt');
DELETE FROM item_bodies;
INSERT INTO item_bodies VALUES (1886492935847938,'',X'ECDD316E1B391406E0AB107FE3866B4816BCB2E86A77B1E97202D30868F1C962C221E5210796A008F0697C309F24A0462EE22A09E22A7FF9918F6F5EF9AA7FF628F20033D3A8439F60A61AAEC24CE78BC564B1B8FA7B7A39BFD2F812928741CD3942A3862EA47B983DBC2C8317FFCFDB17078D558EBEC0D47E108DA58BB1D59FFA94B5C4D628B94E6070E7CAFAD8B6C6C69D1475E654CCE95EE5A16E867AA6BEAAB538AFFE4A6A7A39995C2B59AEB34A223ECAB5926DA86A068DE292BFCB5B18E4A196E0051A216D860A83BDC532779D4BDEC2D85FFD88C5011AE35430F86E4A9B4892244992244992244992244992244992244992244992244992244992244992244992244992244992244992244992244992244992244992244992244992244992FC418E01C0368DB9BFCB7C8C2C5EB910C54343B6A1FE97BD1C2394FDD0BB1A72FA58606673FD1A8FFCEF0E065D2BD2E8C5959C60F0618851B543E562CC8F45857A8E8346A9B281996BF4EE718C2DEEE56190522DCCDEC2F5F74327A99691BF27D2585B84B1470B6AFE14772B597EDEAECA6EE32CB43DE63E1FAF5B52F358DF4B19E269A696EA7CBC7E3D6C4F64DB6EED9B88649B689AA6DFCB372F4FCFAAAE4575C1FB282AAF9A8AA88BE9E462AAEE76558A0A454559D5F64ABD3C3DDFBEC31CAC673DEBFFDCFAD3DA68D3CDFFEDCF11CBB6E9CDCE6F2D7E72D9D2F6B46C5A98DA0F7238E0F06D00');
INSERT INTO item_bodies VALUES (1886492935847939,'{"seq":4,"turn":1,"at":1799099861633,"kind":"tool","timing":{"decidedAt":1799099861633},"folds":true,"call":{"kind":"read","name":"read","title":"/STAGE/home/project/notes.txt","paths":["/STAGE/home/project/notes.txt"],"input":"{\"path\":\"notes.txt\"}","output":"1\tone\n2\ttwo\n3\tthree\n","outcome":"ok","durationMs":1,"decidedBy":"mode","reason":"Full mode allows it."},"step":13,"raw":"{\"request\":{\"arguments\":{\"path\":\"notes.txt\"},\"id\":\"call_oob7eoogvobi\",\"tool\":\"read\"},\"result\":{\"kind\":\"result\",\"text\":\"1\\tone\\n2\\ttwo\\n3\\tthree\\n\",\"id\":\"call_oob7eoogvobi\",\"tool\":\"read\"}}"}',NULL);
INSERT INTO item_bodies VALUES (1886492935847940,'{"seq":5,"turn":1,"at":1799099861649,"kind":"tool","timing":{"decidedAt":1799099861649},"folds":true,"call":{"kind":"edit","name":"edit","title":"/STAGE/home/project/notes.txt","paths":["/STAGE/home/project/notes.txt"],"input":"{\"new_text\":\"2\",\"old_text\":\"two\",\"path\":\"notes.txt\"}","output":"Edited notes.txt at line 2.","diffs":[{"path":"/STAGE/home/project/notes.txt","change":"updated","patch":"@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n","added":1,"removed":1}],"outcome":"ok","durationMs":11,"decidedBy":"mode","reason":"Full mode allows it."},"step":16,"raw":"{\"request\":{\"arguments\":{\"new_text\":\"2\",\"old_text\":\"two\",\"path\":\"notes.txt\"},\"id\":\"call_fnvwmiqzadi6\",\"tool\":\"edit\"},\"result\":{\"kind\":\"result\",\"text\":\"Edited notes.txt at line 2.\",\"id\":\"call_fnvwmiqzadi6\",\"tool\":\"edit\"}}"}',NULL);
INSERT INTO item_bodies VALUES (1886492935847943,'{"seq":8,"turn":2,"at":1799099861732,"kind":"tool","timing":{"decidedAt":1799099861732},"folds":true,"call":{"kind":"edit","name":"write","title":"/STAGE/home/project/extra.txt","paths":["/STAGE/home/project/extra.txt"],"input":"{\"content\":\"extra\\n\",\"path\":\"extra.txt\"}","output":"Created extra.txt.","diffs":[{"path":"/STAGE/home/project/extra.txt","change":"added","patch":"@@ -0,0 +1 @@\n+extra\n","added":1,"removed":0}],"outcome":"ok","durationMs":8,"decidedBy":"mode","reason":"Full mode allows it."},"step":22,"raw":"{\"request\":{\"arguments\":{\"content\":\"extra\\n\",\"path\":\"extra.txt\"},\"id\":\"call_ub4z4lznrobk\",\"tool\":\"write\"},\"result\":{\"kind\":\"result\",\"text\":\"Created extra.txt.\",\"id\":\"call_ub4z4lznrobk\",\"tool\":\"write\"}}"}',NULL);
INSERT INTO item_bodies VALUES (1886492935847948,'',X'ECDDC14E1B3B1406E057B1FE0D1B5F9410712166756FD5EEFA041855263E216E3D76187B44A234124FC383F1249533A15259B55559F55F7EE373ECB33CAB7F7628720F33D3A8439F60A61AAEC24C2FE6F3C97C7EF9EFF4FCE252E34B481E0635E7088D1ABA90EE6076F0B2085EFC7FAF3BF61ACB1C7D81A9FD201A8BBC0EE2BFCBC5D8BA8FB79695C4766D729DC0E0D695D5E1911A1BB752D4895331A73B9587BA1EEA89FAAA56E2BCFA27A9E9F96472A564B1CA2A89F828574A36A1AA19348A4BFE366F6090875A82176884B41E2A0C76168BDC752E790B637FF7118B3D34C6A960F0C394369124499224499224499224499224499224499224499224499224499224499224499224499224499224499224499224499224499224499224499224499224499224F9931C03806D1A737F17F91059BC74218A87866C427D97BD1C0295FDD0BB1A72FA58606617FA252CF9FF2D0CBA56A4D18B2B39C1E0C310A36A1F958B313F1415EA29F61ABD7B18D38A7BB91FA4540BB3B370FDDDD049AA65E49F4932D61661BCA3E5337F8ADBA52C3E6F9665BB7616DA1EC29F0FC72DA079ACEFA50CF138530B733E1CBF7C6C2DB269A7F65532B24D344DD36FE5EBE7C7275557A2BAE07D1495974D45D4D974723655B7DB2A4585A2A22C6BEB52CF8F4F376F3007EB59CFFABFB7FEB82DDA74FDBEFD3062D116BCD9E98DC52F2E5BDA1E774C0B53FB41F67BECBF0D00');
INSERT INTO item_bodies VALUES (1886492935847949,'{"seq":4,"turn":1,"at":1799099861633,"kind":"tool","timing":{"decidedAt":1799099861633},"folds":true,"copied":true,"call":{"kind":"read","name":"read","title":"/STAGE/home/project/notes.txt","paths":["/STAGE/home/project/notes.txt"],"input":"{\"path\":\"notes.txt\"}","output":"1\tone\n2\ttwo\n3\tthree\n","outcome":"ok","durationMs":1,"decidedBy":"mode","reason":"Full mode allows it."},"raw":"{\"request\":{\"arguments\":{\"path\":\"notes.txt\"},\"id\":\"call_oob7eoogvobi\",\"tool\":\"read\"},\"result\":{\"kind\":\"result\",\"text\":\"1\\tone\\n2\\ttwo\\n3\\tthree\\n\",\"id\":\"call_oob7eoogvobi\",\"tool\":\"read\"}}"}',NULL);
INSERT INTO item_bodies VALUES (1886492935847950,'{"seq":5,"turn":1,"at":1799099861649,"kind":"tool","timing":{"decidedAt":1799099861649},"folds":true,"copied":true,"call":{"kind":"edit","name":"edit","title":"/STAGE/home/project/notes.txt","paths":["/STAGE/home/project/notes.txt"],"input":"{\"new_text\":\"2\",\"old_text\":\"two\",\"path\":\"notes.txt\"}","output":"Edited notes.txt at line 2.","diffs":[{"path":"/STAGE/home/project/notes.txt","change":"updated","patch":"@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n","added":1,"removed":1}],"outcome":"ok","durationMs":11,"decidedBy":"mode","reason":"Full mode allows it."},"raw":"{\"request\":{\"arguments\":{\"new_text\":\"2\",\"old_text\":\"two\",\"path\":\"notes.txt\"},\"id\":\"call_fnvwmiqzadi6\",\"tool\":\"edit\"},\"result\":{\"kind\":\"result\",\"text\":\"Edited notes.txt at line 2.\",\"id\":\"call_fnvwmiqzadi6\",\"tool\":\"edit\"}}"}',NULL);
INSERT INTO item_bodies VALUES (1886492936896513,'',X'C4565D8FEBB611FD2B03BE6C0B485BC92BDB6BBDDDA6281A203705B29B972E17024D8E2C662952971F76DC85FF7B414AF2C7DD9B260F05FA648B3C9C39337338C377E2F00BA91F32E283D5A42E33C23CA9CBF566536C368FABC57A5D66E44D6A416AE28D5124235EF652EF48FD4E047229507CBA3DB1294E19698D128ED4DE06CC08674A45FC6487ED507B9211CD7A2435F9347D7AE955FCFEC198379211818E5B39786934A9C90E355AA6F221D8C1382419917A089ED4E49D5E4329A969B2404946C9604D3FF8B4F632429A5DA5502F96FC17B115AF0964836EA46EB68CBFEDAC095A5052B74C39CC2871619BD836FE3860B2F315114A4E242326F891CC13A2BE1F17B849D18DB104CB62209F1DA9ABE5433667EEAF475293DE88188F45E652A89F60F67AE720A6CE01B308BF04B1430146236C8FF1E79E9C3262D961CC81C52F015D8CF59D121963A0A960A1618E57B81B70C14595024E991B81FFDFCC65346920714D2A4856CFA98EF49B30232DBAA026DA67487068D3A11E9D63BBB818736154FC77B5CD8DF6C97EFDF27E31DCFCF73CDD1299FD7FB47686E1AF5304E94F4D09000D45F1C0A30197078722DF626B2CE62EF43DB3C7B48D3F2113E91FFFCBEF2029D50094EA97A74922D0312DF258815778EE10A26BD8A23207900E7C87D04ACD14581C8CF5605A60677981EFA40387CE49A341A0C21DF328C09B7BF8DEC7F3519A0A467567F0E33F9F81C1946968ADE9938398E41AA476DE061E55EE3298D4E8323016D83058B3670AB862B277112A0582F449D7D1C4CCE8CEC1C158E18069019C597B046D920360C177C64A7FBC4F7176CC6A74D19640ED1DE01EED1194D418638C36C78833700618B496F5982BF986238679E046855EC3BFD19A2B46071394802D426BEC0EC53DFC683C3A605BB38F54A51B4D41CF8EF025188F638E728156EE63EEF0579FC1A193BC4B0148741F430094BE433B463255A6354A9983AB5385531BA154A7A47C2F6A608CF3C7C7B62ACA6D5954455BC19F824378422D3E4FF53848DF813735DC7D00DF6530E9AD86BB5168CBBC2C52AEC12267435AC43BF006A2B8A50E53B489C19F29D509C1432C7DFA8B73CD1A6FDE50BB1ACAB2A054CF772B2E50AAE7CED7F4AE866AB19A647E658792D3EBE935F68281D9D1DEF5EDD441A9D84E4695CE3776B3662D96EC215F0851E4D5922D7256AC317F108F8F8B6AB16A97C8D3550C613A516DAA96557C996F1E169BBC5AB555CE1E4B91579B156E37D566B5AA8A74C2CB1E9D67FD901C2D8AC53A2FCABCA89E1765BD5CD7D5C3FDE2A1FAD7089D995EF726E7990F2E1DE6A61F147A147FBCA54E154FC73FD4F18278FECD7134D1723FBBE8B67EA1247517F29A51325D9A28E9EF4C48EDB0B82C3F33A9AE9799D84B8E111CA379B932F084E99EFF83B92E915857BCAC1ED7CBF6B114ED72C5BFD5727FBB498E6227A7E8C0A2336A8FE2736C3C69972B1604E666082E5FE6AB2940CFD4DF26657D8EECAAC56A5E7F4E72A4A42ECBE2B266D4CFEE1C7499C5D1701E17637F9B74DC08F44C2A370D9A4EEA37A977D3262575719A27E865AD2CA227CE78870DB7380AFE2BCC056191896FEDDED0882CE31187768FF67C27465607DC360E99E55D3337DAA96671A745FFD5C669322439365EC68959279D6AC1ECA8CD5BEEA3171C3AECE3C46ECAEE5B7C2FFBCBFEC37E7429758B1635C76687261533F9921EC7CA9D65E50644F19154CB948A932DE654C8A8D6D80C4E93C29F3CF353956246AF6B3BE6665E8979D93277F31DEDFD5DAA9B6B100783FB2444A2725EF8097BB33F2F99D8B79F8DB95C94994EBA703F481D4B44C9FF7AECC7BC71A6BF9B7AF3F4584ACFEB99C0D4849A1E3D8B89FDDD67E0C06C4A6044C6977922AE8D1FBD29D43B1FAFF76A79CAAE11716848BDBB0555EBAF50E354BB05AD6F212997B788F20FB82A378BD42A06B4BD1C8782402EDD59B7575F9430CE3136DDA80A132C1FCBD3CDCFDCF1D17D79A38E1BA7D3EBE9444EFF1900');
INSERT INTO item_bodies VALUES (1886492936896514,'{"seq":4,"turn":1,"parent":3,"at":1799099862993,"kind":"tool","timing":{"decidedAt":1799099862994},"call":{"kind":"read","name":"Read","title":"/STAGE/home/project/README.md","paths":["/STAGE/home/project/README.md"],"input":"{\"file_path\":\"/STAGE/home/project/README.md\"}","output":"1\t# Project\n2\t","outcome":"ok","durationMs":69,"decidedBy":"mode","reason":"It only reads."},"raw":"{\"request\":{\"id\":\"toolu_ffsh4lvaaauq\",\"input\":{\"file_path\":\"/STAGE/home/project/README.md\"},\"name\":\"Read\",\"type\":\"tool_use\"},\"result\":{\"type\":\"user\",\"message\":{\"role\":\"user\",\"content\":[{\"tool_use_id\":\"toolu_ffsh4lvaaauq\",\"type\":\"tool_result\",\"content\":\"1\\t# Project\\n2\\t\"}]},\"parent_tool_use_id\":\"toolu_asc4egpe2cd4\",\"agent_id\":\"aacc88f401b1040f4\",\"session_id\":\"97afe1a3-2dd0-45a2-a07e-3d882426f5ec\",\"uuid\":\"19185c45-3a09-40ee-934b-90dcfd2f2ccd\",\"timestamp\":\"2027-01-04T21:57:43.054Z\",\"tool_result_meta\":[{\"id\":\"toolu_ffsh4lvaaauq\",\"permission_decision\":{\"decision\":\"accept\",\"source\":\"hook\",\"reason_type\":\"hook\"}}],\"subagent_type\":\"general-purpose\",\"task_description\":\"Look\"}}"}',NULL);
INSERT INTO item_bodies VALUES (1886492937945089,'{"seq":6,"turn":1,"at":1799099863307,"kind":"tool","timing":{"decidedAt":1799099863319,"waits":[{"raisedAt":1799099863315,"closedAt":1799099863319}]},"folds":true,"call":{"kind":"shell","name":"Bash","title":"touch asked","dir":"/STAGE/home/project","input":"{\"command\":\"touch asked\",\"run_in_background\":false}","outcome":"denied","decidedBy":"user"},"raw":"{\"request\":{\"id\":\"toolu_r4rhiy6nryoc\",\"input\":{\"command\":\"touch asked\",\"run_in_background\":false},\"name\":\"Bash\",\"type\":\"tool_use\"},\"result\":{\"type\":\"user\",\"message\":{\"role\":\"user\",\"content\":[{\"type\":\"tool_result\",\"content\":\"PreToolUse:Bash hook error: This call was denied. The user denied this call.\",\"is_error\":true,\"tool_use_id\":\"toolu_r4rhiy6nryoc\"}]},\"parent_tool_use_id\":null,\"session_id\":\"97afe1a3-2dd0-45a2-a07e-3d882426f5ec\",\"uuid\":\"a93f4e0e-3d22-4107-be2b-6d807c6f575e\",\"timestamp\":\"2027-01-04T21:57:43.329Z\",\"tool_use_result\":\"Error: PreToolUse:Bash hook error: This call was denied. The user denied this call.\",\"tool_result_meta\":[{\"id\":\"toolu_r4rhiy6nryoc\",\"non_execution_kind\":\"permission-rule\",\"refused_by\":\"hook\",\"permission_decision\":{\"decision\":\"reject\",\"source\":\"hook\",\"reason_type\":\"hook\",\"hook_framing\":{\"lead\":\"PreToolUse:Bash hook error: \"}}}]}}"}',NULL);
INSERT INTO item_bodies VALUES (1886492937945092,'{"seq":9,"turn":2,"at":1799099863488,"kind":"tool","timing":{"waits":[{"raisedAt":1799099863489,"closedAt":1799099863501}]},"folds":true,"call":{"kind":"shell","name":"Bash","title":"touch never","dir":"/STAGE/home/project","input":"{\"command\":\"touch never\",\"run_in_background\":false}","outcome":"interrupted","durationMs":16,"decidedBy":"harness"},"raw":"{\"request\":{\"id\":\"toolu_vbqaliqlkgyc\",\"input\":{\"command\":\"touch never\",\"run_in_background\":false},\"name\":\"Bash\",\"type\":\"tool_use\"},\"result\":{\"type\":\"user\",\"message\":{\"role\":\"user\",\"content\":[{\"type\":\"tool_result\",\"content\":\"The user doesn''t want to proceed with this tool use. The tool use was rejected (eg. if it was a file edit, the new_string was NOT written to the file). STOP what you are doing and wait for the user to tell you how to proceed.\",\"is_error\":true,\"tool_use_id\":\"toolu_vbqaliqlkgyc\"}]},\"parent_tool_use_id\":null,\"session_id\":\"97afe1a3-2dd0-45a2-a07e-3d882426f5ec\",\"uuid\":\"880db143-4bdb-4b97-aa1c-b980574a765c\",\"timestamp\":\"2027-01-04T21:57:43.503Z\",\"tool_use_result\":\"User rejected tool use\",\"tool_result_meta\":[{\"id\":\"toolu_vbqaliqlkgyc\",\"non_execution_kind\":\"user-rejected\"}]}}"}',NULL);
INSERT INTO item_bodies VALUES (1886492937945094,'',X'9451CD6ED430107E95E83B8F56D9166DC9DC00C18D27C008B9F174D7AA6377EDB13610E5DD9193F6828404477FBF33E30545AEE03B82D61CC1478255F0F16118FA61787FBA1F8E27C2B38F0E0C4D2980A07EF2F10C5EE064F44EDC873F1D2BE1290557C09AAB10461B42D3BFE6948B841614ED24603CDA72D96235B4A78C97D4DD52EC4CEDFB7BE9B21DE5A0B382506C748F690623552DDE09083EBE5405633118D334D9E80CD8FC35C5600535FB98B6F2F40C82CC5E3F2527E09EE06AB6EA53FC5AC0EF4EF4B6E4C79F604C4D44C8624B8A607CA921740DEC6C08E9563AAF07AC84A2F2027E20647BDB67CB72AD52D48017039BCF7592A8657FFEE3DC64E07751FB88FAC3FF3AC77C7552F2DD9301EDF0C6B78BEE862CA586D7D676FD8D7E039B45E6C61A7CFB3C7BEDC6B64A7FF86EF0DF652BD6DF0300');
INSERT INTO item_bodies VALUES (1886492940042240,'{"seq":2,"turn":1,"at":1799099865158,"kind":"tool","timing":{"decidedAt":1799099865170},"folds":true,"call":{"kind":"shell","name":"Bash","title":"echo won \u003e race.txt","dir":"/STAGE/data/worktrees/project-l7zolr","input":"{\"command\":\"echo won \u003e race.txt\",\"run_in_background\":false}","outcome":"ok","exitCode":0,"durationMs":217,"decidedBy":"mode","reason":"Full mode allows it."},"raw":"{\"request\":{\"id\":\"toolu_p5sjsvebx7v2\",\"input\":{\"command\":\"echo won \u003e race.txt\",\"run_in_background\":false},\"name\":\"Bash\",\"type\":\"tool_use\"},\"result\":{\"type\":\"user\",\"message\":{\"role\":\"user\",\"content\":[{\"tool_use_id\":\"toolu_p5sjsvebx7v2\",\"type\":\"tool_result\",\"content\":\"(Bash completed with no output)\",\"is_error\":false}]},\"parent_tool_use_id\":null,\"session_id\":\"f4340cc2-5d13-4b9a-9261-f26d72a0fdbb\",\"uuid\":\"c6c24e93-ab53-4e35-966e-c6d031a62fa7\",\"timestamp\":\"2027-01-04T21:57:45.373Z\",\"tool_use_result\":{\"stdout\":\"\",\"stderr\":\"\",\"interrupted\":false,\"isImage\":false,\"noOutputExpected\":false},\"tool_result_meta\":[{\"id\":\"toolu_p5sjsvebx7v2\",\"permission_decision\":{\"decision\":\"accept\",\"source\":\"hook\",\"reason_type\":\"hook\"}}]}}"}',NULL);
DELETE FROM items;
INSERT INTO items VALUES (1886492935847936,'31320dc5a2bf7f24',1,1,0,'user',0,0,'{"seq":1,"turn":1,"at":1799099861347,"kind":"user","text":"Remember marmalade, it''s \u003cb\u003e\"so\"\u003c/b\u003e [script_4pfmeevw4j3w]","attachments":[{"id":"abdfwolaa7rwt3wsc6svnghnw4","name":"hint.txt","mediaType":"text/plain; charset=utf-8","size":6,"path":"/STAGE/data/attachments/abdfwolaa7rwt3wsc6svnghnw4/hint.txt"}]}');
INSERT INTO items VALUES (1886492935847937,'31320dc5a2bf7f24',2,1,0,'assistant',1,0,'{"seq":2,"turn":1,"at":1799099861576,"kind":"assistant","text":"Looking.","folds":true,"step":7}');
INSERT INTO items VALUES (1886492935847938,'31320dc5a2bf7f24',3,1,0,'tool',1,0,'{"seq":3,"turn":1,"at":1799099861578,"kind":"tool","timing":{"decidedAt":1799099861578},"folds":true,"clipped":true,"call":{"kind":"shell","name":"bash","title":"yes ''a long output'' | head -n 1500; echo needle; exit 3","sandbox":"outside","input":"{\"command\":\"yes ''a long output'' | head -n 1500; echo needle; exit 3\"}","output":"a long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\nneedle\n","outcome":"failed","exitCode":3,"durationMs":37,"decidedBy":"mode","reason":"Full mode allows it."},"step":7}');
INSERT INTO items VALUES (1886492935847939,'31320dc5a2bf7f24',4,1,0,'tool',1,0,'{"seq":4,"turn":1,"at":1799099861633,"kind":"tool","timing":{"decidedAt":1799099861633},"folds":true,"clipped":true,"call":{"kind":"read","name":"read","title":"/STAGE/home/project/notes.txt","paths":["/STAGE/home/project/notes.txt"],"input":"{\"path\":\"notes.txt\"}","output":"1\tone\n2\ttwo\n3\tthree\n","outcome":"ok","durationMs":1,"decidedBy":"mode","reason":"Full mode allows it."},"step":13}');
INSERT INTO items VALUES (1886492935847940,'31320dc5a2bf7f24',5,1,0,'tool',1,0,'{"seq":5,"turn":1,"at":1799099861649,"kind":"tool","timing":{"decidedAt":1799099861649},"folds":true,"clipped":true,"call":{"kind":"edit","name":"edit","title":"/STAGE/home/project/notes.txt","paths":["/STAGE/home/project/notes.txt"],"input":"{\"new_text\":\"2\",\"old_text\":\"two\",\"path\":\"notes.txt\"}","output":"Edited notes.txt at line 2.","diffs":[{"path":"/STAGE/home/project/notes.txt","change":"updated","patch":"@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n","added":1,"removed":1}],"outcome":"ok","durationMs":11,"decidedBy":"mode","reason":"Full mode allows it."},"step":16}');
INSERT INTO items VALUES (1886492935847941,'31320dc5a2bf7f24',6,1,0,'assistant',0,0,'{"seq":6,"turn":1,"at":1799099861676,"kind":"assistant","text":"Edited.","step":19}');
INSERT INTO items VALUES (1886492935847942,'31320dc5a2bf7f24',-7,-3,0,'user',0,0,'{"seq":7,"turn":2,"at":1799099861695,"kind":"user","text":"Take this back [script_up4doqrqraq7]"}');
INSERT INTO items VALUES (1886492935847943,'31320dc5a2bf7f24',-8,-3,0,'tool',1,0,'{"seq":8,"turn":2,"at":1799099861732,"kind":"tool","timing":{"decidedAt":1799099861732},"folds":true,"clipped":true,"call":{"kind":"edit","name":"write","title":"/STAGE/home/project/extra.txt","paths":["/STAGE/home/project/extra.txt"],"input":"{\"content\":\"extra\\n\",\"path\":\"extra.txt\"}","output":"Created extra.txt.","diffs":[{"path":"/STAGE/home/project/extra.txt","change":"added","patch":"@@ -0,0 +1 @@\n+extra\n","added":1,"removed":0}],"outcome":"ok","durationMs":8,"decidedBy":"mode","reason":"Full mode allows it."},"step":22}');
INSERT INTO items VALUES (1886492935847944,'31320dc5a2bf7f24',-9,-3,0,'assistant',0,0,'{"seq":9,"turn":2,"at":1799099861745,"kind":"assistant","text":"Written.","step":25}');
INSERT INTO items VALUES (1886492935847945,'31320dc5a2bf7f24',10,1,0,'notice',0,0,'{"seq":10,"turn":1,"at":1799099861851,"kind":"notice","text":"Rewound to before turn 2 · 1 file changed.","rewind":{"id":1,"label":"Rewound to before turn 2 · 1 file changed"}}');
INSERT INTO items VALUES (1886492935847946,'08d590aee7ffc44c',1,1,0,'user',0,0,'{"seq":1,"turn":1,"at":1799099861347,"kind":"user","text":"Remember marmalade, it''s \u003cb\u003e\"so\"\u003c/b\u003e [script_4pfmeevw4j3w]","copied":true,"attachments":[{"id":"abdfwolaa7rwt3wsc6svnghnw4","name":"hint.txt","mediaType":"text/plain; charset=utf-8","size":6,"path":"/STAGE/data/attachments/abdfwolaa7rwt3wsc6svnghnw4/hint.txt"}]}');
INSERT INTO items VALUES (1886492935847947,'08d590aee7ffc44c',2,1,0,'assistant',1,0,'{"seq":2,"turn":1,"at":1799099861576,"kind":"assistant","text":"Looking.","folds":true,"copied":true}');
INSERT INTO items VALUES (1886492935847948,'08d590aee7ffc44c',3,1,0,'tool',1,0,'{"seq":3,"turn":1,"at":1799099861578,"kind":"tool","timing":{"decidedAt":1799099861578},"folds":true,"copied":true,"clipped":true,"call":{"kind":"shell","name":"bash","title":"yes ''a long output'' | head -n 1500; echo needle; exit 3","sandbox":"outside","input":"{\"command\":\"yes ''a long output'' | head -n 1500; echo needle; exit 3\"}","output":"a long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\na long output\nneedle\n","outcome":"failed","exitCode":3,"durationMs":37,"decidedBy":"mode","reason":"Full mode allows it."}}');
INSERT INTO items VALUES (1886492935847949,'08d590aee7ffc44c',4,1,0,'tool',1,0,'{"seq":4,"turn":1,"at":1799099861633,"kind":"tool","timing":{"decidedAt":1799099861633},"folds":true,"copied":true,"clipped":true,"call":{"kind":"read","name":"read","title":"/STAGE/home/project/notes.txt","paths":["/STAGE/home/project/notes.txt"],"input":"{\"path\":\"notes.txt\"}","output":"1\tone\n2\ttwo\n3\tthree\n","outcome":"ok","durationMs":1,"decidedBy":"mode","reason":"Full mode allows it."}}');
INSERT INTO items VALUES (1886492935847950,'08d590aee7ffc44c',5,1,0,'tool',1,0,'{"seq":5,"turn":1,"at":1799099861649,"kind":"tool","timing":{"decidedAt":1799099861649},"folds":true,"copied":true,"clipped":true,"call":{"kind":"edit","name":"edit","title":"/STAGE/home/project/notes.txt","paths":["/STAGE/home/project/notes.txt"],"input":"{\"new_text\":\"2\",\"old_text\":\"two\",\"path\":\"notes.txt\"}","output":"Edited notes.txt at line 2.","diffs":[{"path":"/STAGE/home/project/notes.txt","change":"updated","patch":"@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n","added":1,"removed":1}],"outcome":"ok","durationMs":11,"decidedBy":"mode","reason":"Full mode allows it."}}');
INSERT INTO items VALUES (1886492935847951,'08d590aee7ffc44c',6,1,0,'assistant',0,0,'{"seq":6,"turn":1,"at":1799099861676,"kind":"assistant","text":"Edited.","copied":true}');
INSERT INTO items VALUES (1886492935847952,'08d590aee7ffc44c',10,1,0,'notice',0,0,'{"seq":10,"turn":1,"at":1799099861851,"kind":"notice","text":"Rewound to before turn 2 · 1 file changed.","copied":true,"rewind":{"label":"Rewound to before turn 2 · 1 file changed"}}');
INSERT INTO items VALUES (1886492935847953,'08d590aee7ffc44c',11,1,0,'notice',0,0,'{"seq":11,"turn":1,"at":1799099861881,"kind":"notice","text":"Forked after turn 1 of “Größe 大小”","from":"31320dc5a2bf7f24"}');
INSERT INTO items VALUES (1886492935847954,'08d590aee7ffc44c',12,1,0,'notice',0,0,'{"seq":12,"turn":1,"at":1799099861881,"kind":"notice","text":"The original thread changed files after this point, and this fork shares them. Read a file again before you rely on it.","told":true}');
INSERT INTO items VALUES (1886492935847955,'78923590b4c560a7',1,1,0,'user',0,0,'{"seq":1,"turn":1,"at":1799099861913,"kind":"user","text":"Delegate [script_dt5zt4y34b4m]"}');
INSERT INTO items VALUES (1886492936896512,'78923590b4c560a7',2,1,0,'reasoning',1,0,'{"seq":2,"turn":1,"at":1799099862767,"kind":"reasoning","text":"Hm.","folds":true}');
INSERT INTO items VALUES (1886492936896513,'78923590b4c560a7',3,1,0,'tool',1,0,'{"seq":3,"turn":1,"at":1799099862771,"kind":"tool","timing":{"decidedAt":1799099862790},"folds":true,"clipped":true,"call":{"kind":"agent","name":"Agent","title":"Look","description":"general-purpose","input":"{\"description\":\"Look\",\"prompt\":\"[script_g4len25cjdbd]\",\"run_in_background\":false,\"subagent_type\":\"general-purpose\"}","output":"Seen.","outcome":"ok","durationMs":453,"decidedBy":"mode","reason":"A subagent''s calls are judged one by one."}}');
INSERT INTO items VALUES (1886492936896514,'78923590b4c560a7',4,1,3,'tool',0,0,'{"seq":4,"turn":1,"parent":3,"at":1799099862993,"kind":"tool","timing":{"decidedAt":1799099862994},"clipped":true,"call":{"kind":"read","name":"Read","title":"/STAGE/home/project/README.md","paths":["/STAGE/home/project/README.md"],"input":"{\"file_path\":\"/STAGE/home/project/README.md\"}","output":"1\t# Project\n2\t","outcome":"ok","durationMs":69,"decidedBy":"mode","reason":"It only reads."}}');
INSERT INTO items VALUES (1886492937945088,'78923590b4c560a7',5,1,3,'assistant',0,0,'{"seq":5,"turn":1,"parent":3,"at":1799099863123,"kind":"assistant","text":"Seen."}');
INSERT INTO items VALUES (1886492937945089,'78923590b4c560a7',6,1,0,'tool',1,0,'{"seq":6,"turn":1,"at":1799099863307,"kind":"tool","timing":{"decidedAt":1799099863319,"waits":[{"raisedAt":1799099863315,"closedAt":1799099863319}]},"folds":true,"clipped":true,"call":{"kind":"shell","name":"Bash","title":"touch asked","dir":"/STAGE/home/project","input":"{\"command\":\"touch asked\",\"run_in_background\":false}","outcome":"denied","decidedBy":"user"}}');
INSERT INTO items VALUES (1886492937945090,'78923590b4c560a7',7,1,0,'assistant',0,0,'{"seq":7,"turn":1,"at":1799099863379,"kind":"assistant","text":"Denied, then."}');
INSERT INTO items VALUES (1886492937945091,'78923590b4c560a7',8,2,0,'user',0,0,'{"seq":8,"turn":2,"at":1799099863399,"kind":"user","text":"Wait [script_g3pkdxbavoju]"}');
INSERT INTO items VALUES (1886492937945092,'78923590b4c560a7',9,2,0,'tool',1,0,'{"seq":9,"turn":2,"at":1799099863488,"kind":"tool","timing":{"waits":[{"raisedAt":1799099863489,"closedAt":1799099863501}]},"folds":true,"clipped":true,"call":{"kind":"shell","name":"Bash","title":"touch never","dir":"/STAGE/home/project","input":"{\"command\":\"touch never\",\"run_in_background\":false}","outcome":"interrupted","durationMs":16,"decidedBy":"harness"}}');
INSERT INTO items VALUES (1886492937945093,'e8ab50dd8ac28ba1',1,1,0,'user',0,0,'{"seq":1,"turn":1,"at":1799099863728,"kind":"user","text":"Race [script_5oej354edrp4]"}');
INSERT INTO items VALUES (1886492937945094,'e8ab50dd8ac28ba1',2,1,0,'tool',1,0,'{"seq":2,"turn":1,"at":1799099863916,"kind":"tool","timing":{"decidedAt":1799099863916},"folds":true,"clipped":true,"call":{"kind":"shell","name":"bash","title":"echo won \u003e race.txt","sandbox":"outside","input":"{\"command\":\"echo won \u003e race.txt\"}","outcome":"ok","exitCode":0,"durationMs":46,"decidedBy":"mode","reason":"Full mode allows it."},"step":7}');
INSERT INTO items VALUES (1886492938993664,'e8ab50dd8ac28ba1',3,1,0,'assistant',0,0,'{"seq":3,"turn":1,"at":1799099864006,"kind":"assistant","text":"Won.","step":10}');
INSERT INTO items VALUES (1886492938993665,'e5904d18ef4dd4c1',1,1,0,'user',0,0,'{"seq":1,"turn":1,"at":1799099864083,"kind":"user","text":"Race [script_5oej354edrp4]"}');
INSERT INTO items VALUES (1886492940042240,'e5904d18ef4dd4c1',2,1,0,'tool',1,0,'{"seq":2,"turn":1,"at":1799099865158,"kind":"tool","timing":{"decidedAt":1799099865170},"folds":true,"clipped":true,"call":{"kind":"shell","name":"Bash","title":"echo won \u003e race.txt","dir":"/STAGE/data/worktrees/project-l7zolr","input":"{\"command\":\"echo won \u003e race.txt\",\"run_in_background\":false}","outcome":"ok","exitCode":0,"durationMs":217,"decidedBy":"mode","reason":"Full mode allows it."}}');
INSERT INTO items VALUES (1886492940042241,'e5904d18ef4dd4c1',3,1,0,'assistant',0,0,'{"seq":3,"turn":1,"at":1799099865433,"kind":"assistant","text":"Won."}');
DELETE FROM joined_projects;
INSERT INTO joined_projects VALUES ('ggjxthsyxseq','nd4326gsewn4');
DELETE FROM journal;
INSERT INTO journal VALUES ('31320dc5a2bf7f24',1,'{"opening":{"session":"D3NXOX334G27UCRWLFN72RROIV"}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',2,'{"message":{"role":"user","parts":[{"kind":"text","text":"\u003cenvironment\u003e\n\u003ccwd\u003e/STAGE/home/project\u003c/cwd\u003e\n\u003cos\u003elinux/amd64\u003c/os\u003e\n\u003cshell\u003ebash\u003c/shell\u003e\n\u003cdate\u003eMonday 2027-01-04\u003c/date\u003e\n\u003cgit\u003erepository, on branch main\u003c/git\u003e\n\u003c/environment\u003e","label":"Environment"}]}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',3,'{"message":{"role":"user","parts":[{"kind":"text","text":"\u003ctemp\u003eFor scratch files use /STAGE/reins-455735069\u003c/temp\u003e","label":"Temp folder"}]}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',4,'{"message":{"role":"user","parts":[{"kind":"text","text":"\u003cmode\u003eCalls run without approval and without a sandbox, so take care.\u003c/mode\u003e","label":"Mode"}]}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',5,'{"message":{"role":"user","parts":[{"kind":"text","text":"Remember marmalade, it''s \u003cb\u003e\"so\"\u003c/b\u003e [script_4pfmeevw4j3w]\n\nAttached file: /STAGE/data/attachments/abdfwolaa7rwt3wsc6svnghnw4/hint.txt"}]}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',6,'',X'C45A6D8FDB4692FE2B75FC92BB80661CEF610F903F791327F19D9D5DD8DE338CD8305AECA2D8996637AFAB391A5DA0FF7E788AA4461A7134E3C302EB2FD688EC977A9E7A2FFD5108E7A12F567F145DB4ECF1A14FF1DA594EC5AAF0B136BE280B678B552175727D665B9485E95DB12AEAD6E4A22CB62ED8B82D56CF9EE2DFBE2C642799BB62557C8C0399C4945BA63A5A173664361C32C586DEB20B52D236A62B7CEF82BE3508A76F84FA147FE73A53D46F5DA2CED4AD0B5CD10F26A51DB1A95B4AFC3F034BA6DCA6386CDA15F918AF4AAA5B13365CD23527D7EC4A4ADCC7942B7A1164CB890CE92A17036D5D6EE390C715B844E33C4BF5297C0A1FC66B7D0A4FE82D1B3B4BC0B4E62626A65D1CA683C8E5924CB0D444EFE3965C16AA63B8E68033441F61F524D237422E484E43AD8F2B7A63AE4680A433DE439E69DFDC9A4C8DBB61D1C7B519842B7ACDE69A690889BDC96C012B8FE78FCBF0B2C97A3FEB2C8598A9335778C5C7C01504FABB8C07425ACA317A29F5BDB591B6A41C29B1B125099B54B7BA355B972BFADB90C905CB3D070B126BE33DA4A1181828FBDD0AFBEE280D810CC8ABC703FF5B9950B8EF4011B781324B9692D683F3966222EF42E634CA9466ECE390FB2157F42B5F73A22D9B2B0E64742DD63400D15062197C86081BCE64A837023A9FD08716AF07327D9F2274A731CE0BE5ADABB924C9DCD3DAD4577A66E382C579B46D7715FDC8B5B31339945B1736027093B06F9E93912B8AC1EF68AB07D036C5B0A1CDC022B48D83B7B486DE48F63BBDC78F5191AE63D7416DFA01885BF69CF958FD611410CB463261A7A7127B9974C209B526598839041B4B1A82C78146AED8AAF6BE769DCB82035F284BD4991D6D8DCBD4C4747C90E2716D7C45AF1AA5D109590E8E6D39EB33DE4E6C2402408B2B4102E08B27623A266E1A18AB0931B760C78CC2FE046B2A69CB6BEACD86275388D14F6CAA6BB0269B99D6E9C463FBA0260EC14EDEA1D36DDFF34D56B5CB662324037454E8D3F0F4E99F6A0ED72EC5D071C8FA0597D3033837FDC4C0553FD5216657CFDF9EFA9F3CA40096989A14BBD157E9E1EFB84E3C1E3F2A9BA814D07E53B3A5F58E3A93AEA49AA9CE6907A212D7119A3BDBE07BF58821F34D06E675EC7A53C39E55914094F3B04B8933E2F59047BD903626D5718127483176959A7462A53A192521B7264C8A683249EC78522393BCE3A46AF2967BBF9BBCDC5F98D6C971A324F5DEB850DEC1C49BB0190C3CAB0BF4C6A42B1BB7A1A25FA101F04264847A93DB957793907F197DA5211FC38693FA85D8A8464234B39B9D8770C81C6AA6EDECBB00AA59C30A331050CC5E063BFA90C35BA3CBB3E5ED3762B62384F8432380637B70D1FA9A13C5D342DD63D2CFF38BD5A750940554548AD56F7F14C1745CAC0A78A1A22C2C8F11D0C550AC0A0D0BF040374A96EA9509E43AB3E18A5EC2C900081CE747C540640843B746100ABAD6AC7175070D4EAC379920876BAE8AB290BAE5CE4C41B9E7941D8BFE65728BFFF3AEC7052527173667577CB196E887CC25EEA68A8CBDA144D29B9A8B7D59C4A611CE475BC1F96E389DEDF5934B9255A272DCEA7B2CF770340BABF76551473F74E1113BBF8FB48988F40E1E1D274079336D8D40E98BFDBE9CE58C6B84D0A22C10FA5D625BAC7E1BB1F8BCDF9707BEBC937C26C06B875011185EC6727A0E53B5DC180D18C7B07C3DEEE7373CBECDC6C7F5029CC818E020E7DCC17212DC093AF7C01532A7F030FBEF26CF28A9FEEEDB6FBFFBB6FA234B99E5665FD107975B0A91C46BC8371961862CF7B90575CBDAB52F0BB70951513F9CBD8ED1B3096787BF0AB51FEC64D01B97695C2A8F6153C53B217493B83F976FCC4FC09DBAD1D84CF9DB3F02BCB72F9F95D4995CB7F0C92EB707E5BC1FA0BB177C31A99A5A9FF3BA5295E1C1D3FF8A94024B84BCBB62FAB68285A489CAE7F42F14786332CB2D295F6A23BC408C5AA2C6990553DC97859EF20539CCC2E2BBF782AF1F15B68E43C8F2CFD4896D7299CFCEF821B1C94C46D12BC77001BF3B19987AC2295813A2651CD39E43CEDC6A4C65632B7A1FA7F842BD49AA5EF3AE83F098125FD6B4050F3DB311F2B9FD3E0285B6B85D7F6220B8CD19166F273941FEE85C014A453FC47E47D1DB2FFA806F4C9DFDEE082BE4F8211BB0A65CCF6592BAE63180497978421C507DE95341B456AB19B362AD00E835D67140F9372A0F87B9184C4C57DC8F69E92E0E15BDB4606B4A0B40D4584DE08B64E7AA2030A3B2519EC83459D31DEEFE5F74CC382C3E0CBCBDFFE1A4465F8CF70BA6F348360FC71F1D76C22C8AB27366516069BD86CCB133870CF9288A8D2908722DA420869AC4D292B4ECBD320A00255B175654DB92AE4D72663DC72324C5CFFE4C7D8A358BB0CC49A837922B7AA1903FA3CE8521B3205DDD4416C4702364E8F7B8AEE8E54D0D665DA0664005820C11362F2426D875BC61BBC21D02675CBAA40A6102943E81EE94A4068E4DFDEE4CBA7272FB5D3FFB5860309690B5A9DBCB5160C26C91D5139775F7F95D1E5E65A17E487D142EC7F4D9EF60E3D9751C87639D1ACDA6288BCEDCB86EE88AD57F3C7BFAF4EE7EEFB88EC10A0D213B3FA175E5BC678B5D51A16E12EAA1057D3BDB2AC369B97C60A4C427947F8684D335276C19872CCEF297899247ECFB42AE0E8512ACDDBB66AE0495D5C3317869E2F64163980939D1FCDF17D2A69FB5ACFF3DAEBF110ABC9D0AC9F2B6B685F7E060D5CF4B8E3D5DF6D2CE2E4745A3D5E7B98294050790F71B90EB07F85C1C8D1372EC8BCFFBB250EE96569E4AF201D53814FD96EC3EB990D1BF71A23EFB1FA149392A36257DFFECE951C6FB2023CE1607144E586938D7E70EE9E797EFC9D0DFDFBE5E69D765A3C5E05C23962A4D49FFF9EEAFBF9E5649BF4612B7094FD4BDD3B8A154F401D1589D01EA708115A04D5052D036C149FFEC82CF1FD2020FFBB24866FB0845FF2FE65E95F897F76F5E3F8817CE3AC129471BEF8DC86820518E4F6C24D42A731178B02B61968A7E8A69EA0435E871B296981DBA8F6858C973BAC2151128F1374167AF2F960E784D3FB8CC9D9C3FBF37D44936799025A59ECD013D41BC3C2ACDB5266631B06272310EEA9987133EDFC26C5232BB07711F453A415EEA840CA45FACD98FF0EF93BB46AE18626699298843F6EE9AE7860C52A06D4C28D0940B7B09DE7BE07B40025D75228091AB2FE8835FF6BD087830ED8AC66A2126AADBE8EAB9037CE858D726A0B3209CF3E5A6C2DC17BFA4222D1B9D0CDCD5847D799FF86511FB8776F566CDCBB67AC2DFD7423B6E7BAE5365D10D3EBBDE2F164C8F51D8B33D35B0BF1A31FBF7B2E85C98FEF8FEA1FD6E513F5102001485BFF47EA1BA7ED7C62D99838345BF2E9CB476E1F74D8D046C566C465EA1EF75D15E5403BC746EEA0F89A1AB4E2410CF0B55FB873952DFB624A724A442834FB441B923D7DC6AFA98085EBAB28C79D3C57CEB4F7F4694EC5C18D3AFA70F0934EF7922934EAFCE64FA191E0369956F9EA0BC332EB0A58CE100782019D6BA70E602EE7D8CFDD334A4EBA70625DAEA4861A699D589C87735FD1482ECB2E705DAF4BDAE5FAE6F906DDF57FB3F9470EECBDB89E1E9C677E199E789DFE9FBCFA9D37908799D64C541F39C5B65BCCBC9E95E9A43BCD3970F0A3F82A51A7A4CE088C841FE131E3BEE62DA9DDD54633E6A1CA865636A74F783A53E71C3090DEA31B5C5E40D47033EA9A6FA5A8729988CE96006C4E22C3BB50C6EDB0E7228BD9F4F75183B74ECCB29DFC7A695BAF8951E86026E1A985DB4019CF6957E79AE3D971EE2020B59D24356A3B738817A1C4B9C41FD3363E0585F95B70D88DB51D738A318AB3E24C3ED34079CBAC232749D49EE7F59E785F59057D4B108664CE53C5DD8B6113D791D1B4A49D6358D5484F8A308C3FE1809F158983DC75038ED74F6877A963BEDC5EA1C8496B832019A8B9EC72927978D14C72F171C8FEEC3BF9049AFD63B553268EB348AC23E2AC6B21A2888E78FEE12F3629AE28DEF635C6D957563ADC32BC6FFED48A6C678E163BAC7A9F197D6495EB2B043D3D61D86FCDFCC04CB098D634928A5CE94A43C4C807F3AA24839414DB0D3E40C05C21613F406C38A6A9CDC233FD6F74645FC1ABAEE07F35EBAEE3AA1718BCF8F860FB3607476CFED658C3187A032B174F2AB8A7FADBD19F073008CE36EFEED603F476D93E32063F4071115BDC2405AB2DCE6965D0CBCFB1AA434BC2D227521FADC133E1E8E4BAD093636CDC2C3BBA8BD67AF7D146D391FFB92D6A0A715F8EB2CE3E099669AF4E712D3D87AE88BFDFE984BC4343BF8732EA10151189DCDA0ECC114BA3EC3A6EB1483762FD03BC564467F82431F3F7EFCF8E4CD9B273FFEF8FE975F566FDE7C0D391728B83768E01A8BD498E58DB62D27BED42F09BC45B324A6AB9C1890E882CF5316B1B0E71D439A84F8BCDF7FDEEFFF6F00');
INSERT INTO journal VALUES ('31320dc5a2bf7f24',7,'{"step":{"since":1,"at":1799099861560}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',8,'',X'448FD14AC43010457F65B82FFB12A58BF892FD05FFC08A8CCD6C1B374D423381969A7F972AAB4FC35C0EF77077CC520A8F02BB63494160C1A5F8A21C150699172DB0AF3B6E3E3A58A8AC47FE732C5E52BAF9383EA2993F62E010FE89BDC790E699A3EB617B6C52E8C414521C2955CD554FF44593B0A38748E7E7AEBB900C53A228E2825C4856AFF4D4A3C1C0DFEBDFC37695E173BD962DF3E14A29C0E283CB84F6D60CEA7D928FB92AECB9EB0C7E7DC76350635EFC200E56972AAD7D0F00');
INSERT INTO journal VALUES ('31320dc5a2bf7f24',9,'',X'ECDC416E22311046E1AB946AC3A667C408CDC6ACE71480464E77014E8C8D6C77D488F4DDA32651A4EC7280B7FC6A51FA4FF0EE7AB15AFDC9D4DDB5E468EA74AC56B4D3AB2FADAADBDDF525A4419D16AB636CDA69B3A9A9532F31A793E4B15DC7B64F104208218410420821841042082184104208218410420821841042082184104208218410420821841042082184104208218410420821FC2193D9106D9F76FFA6D0A4CF83C9E6F7413B0D4B11B8F731FE8FB7A3F5CFD3B1DEAE7E8903E71CD5E993AF67EDF4E843B4415D2BA3CD87B9D3D0ECA26ED3A9BD86C152FF080F7F1D3F4BC3564A5E12C42DB4479178792637ABB2FAD61C5EC99B9CCD0FF22BC99FBFEBF556AC3F67F9D8BC159B42938DCEF3FB00');
INSERT INTO journal VALUES ('31320dc5a2bf7f24',10,'{"step":{"since":1,"at":1799099861618}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',11,'{"message":{"role":"assistant","parts":[{"kind":"call","text":"{\"steps\":[{\"text\":\"Edit\",\"status\":\"active\"}]}","id":"call_sblkw3usr3jj","tool":"todo"}]},"usage":{"input":100,"output":10,"unpriced":true}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',12,'{"message":{"role":"user","parts":[{"kind":"result","text":"Saved.","id":"call_sblkw3usr3jj","tool":"todo"}]},"desk":{"checklist":[{"text":"Edit","status":"active"}]}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',13,'{"step":{"since":1,"at":1799099861629}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',14,'{"message":{"role":"assistant","parts":[{"kind":"call","text":"{\"path\":\"notes.txt\"}","id":"call_oob7eoogvobi","tool":"read"}]},"usage":{"input":100,"output":10,"unpriced":true}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',15,'{"message":{"role":"user","parts":[{"kind":"result","text":"1\tone\n2\ttwo\n3\tthree\n","id":"call_oob7eoogvobi","tool":"read"}]},"item":4,"seen":{"/STAGE/home/project/notes.txt":"b6285c57e8797db5d4c51c80d6f11938"}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',16,'{"step":{"since":1,"at":1799099861635}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',17,'{"message":{"role":"assistant","parts":[{"kind":"call","text":"{\"new_text\":\"2\",\"old_text\":\"two\",\"path\":\"notes.txt\"}","id":"call_fnvwmiqzadi6","tool":"edit"}]},"usage":{"input":100,"output":10,"unpriced":true}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',18,'{"message":{"role":"user","parts":[{"kind":"result","text":"Edited notes.txt at line 2.","id":"call_fnvwmiqzadi6","tool":"edit"}]},"item":5,"evidence":{"item":5,"kind":"diff","title":"edit /STAGE/home/project/notes.txt","text":"updated /STAGE/home/project/notes.txt\n@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n"},"seen":{"/STAGE/home/project/notes.txt":"bc85caa9b61bcf3a54ccfc800e2b0eda"}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',19,'{"step":{"since":1,"at":1799099861663}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',20,'{"message":{"role":"assistant","parts":[{"kind":"text","text":"Edited."}]},"usage":{"input":100,"output":10,"unpriced":true}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',21,'{"message":{"role":"user","parts":[{"kind":"text","text":"Take this back [script_up4doqrqraq7]"}]}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',22,'{"step":{"since":1,"at":1799099861718}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',23,'{"message":{"role":"assistant","parts":[{"kind":"call","text":"{\"content\":\"extra\\n\",\"path\":\"extra.txt\"}","id":"call_ub4z4lznrobk","tool":"write"}]},"usage":{"input":100,"output":10,"unpriced":true}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',24,'{"message":{"role":"user","parts":[{"kind":"result","text":"Created extra.txt.","id":"call_ub4z4lznrobk","tool":"write"}]},"item":8,"evidence":{"item":8,"kind":"diff","title":"write /STAGE/home/project/extra.txt","text":"added /STAGE/home/project/extra.txt\n@@ -0,0 +1 @@\n+extra\n"},"seen":{"/STAGE/home/project/extra.txt":"65110ea3b8b62b0c09742c368bf1527f"}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',25,'{"step":{"since":1,"at":1799099861741}}',NULL);
INSERT INTO journal VALUES ('31320dc5a2bf7f24',26,'{"message":{"role":"assistant","parts":[{"kind":"text","text":"Written."}]},"usage":{"input":100,"output":10,"unpriced":true}}',NULL);
INSERT INTO journal VALUES ('e8ab50dd8ac28ba1',1,'{"opening":{"session":"L24YEM7VF66PI5FWSKG4P3QABI"}}',NULL);
INSERT INTO journal VALUES ('e8ab50dd8ac28ba1',2,'{"message":{"role":"user","parts":[{"kind":"text","text":"\u003cenvironment\u003e\n\u003ccwd\u003e/STAGE/data/worktrees/project-hncbwo\u003c/cwd\u003e\n\u003cos\u003elinux/amd64\u003c/os\u003e\n\u003cshell\u003ebash\u003c/shell\u003e\n\u003cdate\u003eMonday 2027-01-04\u003c/date\u003e\n\u003cgit\u003erepository, on branch reins/race-script-5oej354edrp4\u003c/git\u003e\n\u003c/environment\u003e","label":"Environment"}]}}',NULL);
INSERT INTO journal VALUES ('e8ab50dd8ac28ba1',3,'{"message":{"role":"user","parts":[{"kind":"text","text":"\u003ctemp\u003eFor scratch files use /STAGE/reins-31979944\u003c/temp\u003e","label":"Temp folder"}]}}',NULL);
INSERT INTO journal VALUES ('e8ab50dd8ac28ba1',4,'{"message":{"role":"user","parts":[{"kind":"text","text":"\u003cmode\u003eCalls run without approval and without a sandbox, so take care.\u003c/mode\u003e","label":"Mode"}]}}',NULL);
INSERT INTO journal VALUES ('e8ab50dd8ac28ba1',5,'{"message":{"role":"user","parts":[{"kind":"text","text":"Race [script_5oej354edrp4]"}]}}',NULL);
INSERT INTO journal VALUES ('e8ab50dd8ac28ba1',6,'',X'C45A6D8FDB4692FE2B75FC92BB80A375BC8BDC41FEE44D9CC47776B2B0BD67188961B4D845B1A36637B7AB391A5DA0FF7E788AA4462F1C8D7D58E0FCC51A91FD52CF53EFA53F0AE1DC77C5F28FA28D963D3E7429DE3ACBA9581626E426C5CE554559385B2C8BCA9BDEF28DC41038DFFCE5E6DBA22C4CE7CE5EBDE560E3F9FAAD0B366E8BE5D327F85716ADB9FBA5CF5D9F8BE5374FFF43BF4A6C2406299639F5BC2F0BD949E6B658161F624F2631E586A98AD685359935874CB1A637EC8294B48D6983EF5DD0B77AE1F4955097E2EF5C658AFAAD4BD49AAA718117F49D4969476CAA8612FFA367C984BBF6EB66493EC64D495563C29A4BBAE5E4EA5D4989BB98F2829E07D9722243BACAC5405B979BD8E761052E513BCFB2F82DFC16DE0FD7FA2DDCD01B3676928069C5754C4CBBD88F0791CB259960A98EDEC72DB92C54C570CB0167883EC2EA51A4AF845C909CFA4A1F2FE8B5D90C00496BBC873CE3BEB931996A77C7A28F2BD30B2FE8159B5BA63E24F626B305AC3C9C3F2CC3CB26EBFDACB31462A6D66CF08A8F811710E8EF321C086929C7E8A5D4F756469A9272A4C4C696246C52D5E8D66C5D5ED0DFFA4C2E58EE3858905819EF210DC5C040D9EF96D87747A90F64405E351CF8DFCA84C27D0645DC06CA2C594A5AF5CE5B8A89BC0B99D320539AB08FAA720BFA996F39D196CD8603195D8B3535403494587A9F21C29A3319EA8C80CE1B7ADFE0F540A6EB5284EED4C679A1BC75159724993B5A996AA367D62E589C47DB66B7A0EFB97276248772E3C25A006E12F6F53332B2A118FC8EB67A006D530C6B5AF72C42DBD87B4B2BE88D64BFD37B7C1F15E92AB62DD4A6EB81B865CF998FD51F4601B16C2413767A2AB19751279C50639285987DB0B1A43E781C6864C356B5F7956B5D161CF85C59A2D6EC686B5CA63AA6E383148F5BE317F4B2561A9D90E5E0D896933EE3EDC1C0151D3B48007CF1444CCBC4750D633521E606EC9841D81F604D256D79459D59F3680A31FA914D750DD66433D13A9E786C1F54C73ED8D13BB4BAED3BBECBAA76D9AC85A4878E0AFDD63F79F2E78AC3AD4B31B41CB27EC1E5F8005E523F3170D54F5588D955D3B7A7FE27F7298025A63AC576F0557AF85BAE120FC70FCA262A05B4DF546C69B5A3D6A48D2C26AA73DA81A8C45584E64E36F84E3D62C87C97817915DBCE54B067552410E53CEC52E28478D5E7412FA48949755CE009528CED424D3AB1529D8C92901B134645349924B63CAA9149DE71523579C39DDF8D5EEEAF4CABE4B856923A6F5C28CF30F126AC7B03CFEA02BD366963E3362CE8676800BC1019A1CEE466E9DD28E45F075F69C8C7B0E6A47E21D6AA9110CDEC26E7211C32878A693BF92E806A56B0C20C0414B317C10E3EE4F0D6E0F26C79FF8D98ED0021FED008E0D81E5CB4BEE644F1B450F798F4F3F4A2A2F2B68A1DE3BCE716FE936A36B94FF0A02BC9C9A85E96541BEFD565C0FBA823C5DE5B336CAEA608635BD01B6EE32DE33E89A44A2657CD21CEDCD0DBE86F61D64C6B0E9C8CA7CA082F29A84148C79533FE06DF8DDE4EE347D767A863511630272996BFFE5104D372B1442CB6455958962AB90E772D96858630ACBF53C5521B30815C6BD6BCA0177088200DD0F8418911C542DFAE103083AE352BC0EC606D8955C8513D20CCA2280BA91A6ECD9889749CB263D1BF4C6EF07FDE75B8A0E4E4C2FAE28ACF57127D9FB9C4DDD4E8B037145E3A5371B12F8B58D7C2F9682B048A35A78BBD7E7049B24A540E5B7D83E51E4E7166F5BE2CAAE8FB367CC6CEEF22AD23B21287E88313EE79AFFA5CECF7E524675C21DC17C88EFED1BBC4B658FE3A60F171BF2F0F7C7927F94280570E612D303CA2E5F40C6EC5726D34B81DC3F2E5B85FDEF0F8366B1F57337022BB81339FF21CCB497027E8DC2357C89CC2E3ECBF1DBDB8A4EA4F5F7FFDA7AF177F6429B3DCED17F4DEE50666285ED313931112C972971B5037AF5DFBB270EB1015F5C3D9AB183D9B7071F8CB50F9DE8ECE67ED320D4BE573D854F14E085D27EE2EE51B722970A72E3FD663AEF9CF00EFCD8BA725B5702C881F2E3707E57C18A0F30B3E1F556D726758A9CAF0E8E9BF20FD5161C8BB0DD3D70B58481AA97C46FF4281D726B3DC93F209FE6C8618B5448D8933A6B82F0B3DE513F2AD99C5E7F7425C1A14B68A7DC8F2FFA913DBE4325F9CF15D6293E1D72157398436F8DDD1C0D4138E890521B2C721453BE4F78DC67F367641EFE2180BA93349D56BDAB5171ED2F7EB9A36E3A1273642BEB4DFCF40A129EED79F18086E7381C59B514E903F385780B2A0EF62B7A3E8ED277DC077A6CA7E778415EA91900D5853AEA7924E5DF310C0A43C3C210EA814F5A920B350AB193278AD56E815D67140A93A280F87A9704D4C1BEE86147A17FB05BDB0606B4C6140D450F9E08B64A70A26306B16019EC8D45953336EFF4F744C38CC3E0CBC7DF8E1A8469F8CF733A6F3996C1E8E3F3AEC8459149097CCA218D4DA12596E6B0ED9FC51141B5210E48548410CD589A52169D87B6514004AB62E2CA9B225DD9AE4CC6A8A4748E09F7E4B5D8A158BB04C09B33782AA5F217F4AAD0B7D66416ABD8E2C88E146C8D0EF71B5A0177715987581EA1ED512B259D8BC90986057F18EED1277089C71E992160813A0F406BA53921A3836F5BB0BE9CAD1EDB7DDE46381C150EE56A66AAE478111B359564F5CD6F9F3731E5E66A1AE4F5D142E8754DFEF60E3D9B51CFB639D1ACCA6D0568F6BFBB658FEFBD3274FCEF77BCB550C56A80FD9F911AD8DF39E2D76456ABC4EA8DD66F4EDFC6A6F339C96CB07464A7C42A96A4838DD72C296B1CFE22C7F1A29F98C7D9FCBE650D4C1DABDABA7AA55593D1C8397466E1F3586899013CDFF7D266DFA515B10BFC7D5574281B763D15BDED7E1F01E1CACFA79C9B1A3EB5EDAD9F9A8385424970A52161C40DEAF400EFDBAB2C0D13821C7AEF8B82F0BE56E6EE5A924EFD13980A2DF93DD2517327A4D4ED467FF33342947C5A6A46F9E3E39CA781F65C4D9E280C2092B35E7EAD221FDF8E21D19FAFB9B574BED10ADB5709DEAD952A529E93FDFFEF2F36995F4732471EB70A3EE1D959CEBB22CE83DA2B13A03F40C045680964639567027BDBE2B3EBF4F333CECCB2299ED6728FA7F3177AAC43FBD7BFDEA51BC70D6094E39DAF86044D6C235C71B1B09B5CA54041EEC4A9865413FC43476AD6AF463594BCC169D5234D7E4196D7045044AFC4DD0D9DBABA5035ED30F2E732B97CF1F0C75924DEE654EA9277340FF122F0F4A73AB89590CAC985C8D837AE6E1848FF7309B94CCEE51DC07914E901F1B02DD6CCD7E847F97DC2D72C51033CB4441ECB377B73C358F90026D634281A65CD86BF03E00DF2312E8AA13018C6C3EA1677FDDF722E0C1B41734540B3151D544574DDDEA4377BD32019D05E19CAF3715A61EFE351569D8E838E45C13F6E543E29745EC1EDBD59B15CFDBEA097F5F0AEDB0EDA54E9545DBFBEC3A3F5B307D8EC25EECA981FDE580D95FCAA27561FCE39BC7F6BB47FD4409005014FED4F999EAFA6D13B7640E0E16BDC570D28686DF371512B049B1197985BED7467B550DF0D2A5A93F2686AE3A91403CCF54EDEFA7487DDF3E1D9390059A91A2CDD41DB9FA5ED38744F0DA9565C89BAEE65B7FFE1651B2756148BF9E3C26D0B4E7894C3A69BB90E947780CA455BEBE4179675C604B19830CF040D2AF74E1C405DCFB10FBC7C94DDB8DCD548C0090C28CF3B51391CF35FD1482ECB2E719DAF4BDB69BAF6F906D3F54FB3F9670EECBFB31E9E9C6E7F04C43D43FE9FBCFA8D5D90D799DBA4574F8AE8979BA97E6106FF5E583C20F60A9861E1338207290FF84C796DB98761737D5988F1A076A599B0A938860A94B5C7342337D486D3125C4D1804F16637DAD831F4CF17488046271961D5B06F76D073994DECFC63A8C1DA60BE598EF63D385BAF8A51E86026E1CEE5DB5019C36CBFFC37E79AA3DE71EE2023359D26356A3B738817A18A15C40FD2363385A6DCAFB06C4FD586E98A70C551F92E1669C598ED300E9DBD624F73FACB3CDAACF4B6A5904F3B0729A846C9B889EBC8E38A524EBEA5A1684F8A308C3FE1809F150983DC3003BED744E897A965BEDC5EACC86E6B832019A8B9EC72927E7D89C1A298E9F2F383EBB0FFF5C46BD5AED54C9A0ADE3D80CFBA818F36AA0205E3E3A27E6F938711CDEC768C42AEBC65A87578CFFDB914CB5F1C2C7740F13EE4F8D933C676187A6AD3BFC20E1AB896039A1712809A5D4F997948769F50F4714292798EAEC34394381B0C5B4BFC6B00263226395677D6F50C42FA1EB61301FA4EBDC090D5B7CFC6CF830B74667F7D25E861873082A234B27BF00F9D7E1272925BEE5BB7F3BD8CF51DBE438C818FDF1C6825E62782E59EE73CB3606DE7D09521ADE6691BA127D1E081F8FC7A5C6041BEB7AE6E1396AEFD86B1F455BCEC7BEA431E86905FE32CB3878A68926FD69C73862EFBB62BF3FE612A1DBF6FE924B684014466733287B3085B6CBB0E92A61121A93F64E3199F1B1329E3E7CF8F0E1E6F5EB9BEFBF7FF7D34FCBD7AFBF849C2B143C1834708D596ACCFC46DB86135FEB9704DEA25912D326270624BAE0E39845CCEC796648A3101FF7FB8FFBFDFF0E00');
INSERT INTO journal VALUES ('e8ab50dd8ac28ba1',7,'{"step":{"since":1,"at":1799099863880}}',NULL);
INSERT INTO journal VALUES ('e8ab50dd8ac28ba1',8,'{"message":{"role":"assistant","parts":[{"kind":"call","text":"{\"command\":\"echo won \u003e race.txt\"}","id":"toolu_izgnrqdesr2f","tool":"bash"}]},"usage":{"input":100,"output":10,"costUsd":0.00045,"estimated":true}}',NULL);
INSERT INTO journal VALUES ('e8ab50dd8ac28ba1',9,'{"message":{"role":"user","parts":[{"kind":"result","text":"[Exit code 0.]","id":"toolu_izgnrqdesr2f","tool":"bash"}]},"item":2}',NULL);
INSERT INTO journal VALUES ('e8ab50dd8ac28ba1',10,'{"step":{"since":1,"at":1799099863979}}',NULL);
INSERT INTO journal VALUES ('e8ab50dd8ac28ba1',11,'{"message":{"role":"assistant","parts":[{"kind":"text","text":"Won."}]},"usage":{"input":100,"output":10,"costUsd":0.00045,"estimated":true}}',NULL);
DELETE FROM limits;
INSERT INTO limits VALUES ('claude','{"label":""}','5 hours',0,'{"name":"5 hours","usedPercent":40}');
DELETE FROM projects;
INSERT INTO projects VALUES ('ggjxthsyxseq','/STAGE/home/project','{"id":"ggjxthsyxseq","path":"/STAGE/home/project","name":"project"}');
DELETE FROM race_threads;
INSERT INTO race_threads VALUES ('e5904d18ef4dd4c1','efa0d2230145ad1a');
INSERT INTO race_threads VALUES ('e8ab50dd8ac28ba1','efa0d2230145ad1a');
DELETE FROM races;
INSERT INTO races VALUES ('efa0d2230145ad1a','ggjxthsyxseq',0,'{"id":"efa0d2230145ad1a","project":"ggjxthsyxseq","title":"Race [script_5oej354edrp4]","entrants":[{"backend":"native","model":"anthropic/claude-sonnet-4-6","mode":"full"},{"backend":"claude","mode":"full"}],"atOnce":8,"heats":[{"title":"Race [script_5oej354edrp4]","prompts":1,"prompt":"Race [script_5oej354edrp4]","start":"77823ecd61c6bcfe24e988dcbd150d9265598c50","folder":"/STAGE/home/project","commit":"a6702e3880af4c05fd730db8e74f56217b2f3894","runs":[{"thread":"e8ab50dd8ac28ba1","settings":{"backend":"native","model":"anthropic/claude-sonnet-4-6","mode":"full"},"stage":"done","sent":1,"endedAt":1799099864012,"figures":{"turn":1,"answer":"Won.","timeMs":283,"steps":2,"usage":{"input":200,"output":20,"costUsd":0.0009,"estimated":true}}},{"thread":"e5904d18ef4dd4c1","settings":{"backend":"claude","mode":"full"},"stage":"done","sent":1,"endedAt":1799099865440,"figures":{"turn":1,"answer":"Won.","timeMs":1356,"steps":2,"usage":{"input":200,"output":20,"costUsd":0.0012000000000000001}}}]}],"createdAt":1799099863519,"endedAt":1799099865440}','[[{"id":"","text":"Race [script_5oej354edrp4]","settings":{"backend":"","mode":""}}]]');
DELETE FROM receipts;
INSERT INTO receipts VALUES ('BD564AMM4PFWKS7DOYO3M2WGIC','ggjxthsyxseq','31320dc5a2bf7f24','Remember marmalade, it''s <b>"so"</b> [script_4pfmeevw4j3w]');
INSERT INTO receipts VALUES ('EIFBDCUEJUE5N2XAATIYFIIECS','ggjxthsyxseq','31320dc5a2bf7f24','Take this back [script_up4doqrqraq7]');
INSERT INTO receipts VALUES ('3FCCJWTWFKFAA4S7RS3SEZHR5O','ggjxthsyxseq','78923590b4c560a7','Delegate [script_dt5zt4y34b4m]');
INSERT INTO receipts VALUES ('KEZ2MKLH36FZ6AMOYGMTK4CHHS','ggjxthsyxseq','78923590b4c560a7','Wait [script_g3pkdxbavoju]');
INSERT INTO receipts VALUES ('BBBGAJGPPPM7R5WUACJ3GMQCWA','ggjxthsyxseq','78923590b4c560a7','This one stays in the queue');
INSERT INTO receipts VALUES ('e8ab50dd8ac28ba1.0','ggjxthsyxseq','e8ab50dd8ac28ba1','Race [script_5oej354edrp4]');
INSERT INTO receipts VALUES ('e5904d18ef4dd4c1.0','ggjxthsyxseq','e5904d18ef4dd4c1','Race [script_5oej354edrp4]');
DELETE FROM records;
INSERT INTO records VALUES ('31320dc5a2bf7f24',0,'{"state":{"checklist":[{"text":"Edit","status":"active"}],"usage":{"input":700,"output":70,"unpriced":true},"context":{"used":110,"window":200000},"account":{"label":"API key for local","address":"57f4561a"},"agent":"native"},"sessions":{"native":{"handle":"D3NXOX334G27UCRWLFN72RROIV 1 20","account":{"label":"API key for local","address":"57f4561a"}}}}');
INSERT INTO records VALUES ('08d590aee7ffc44c',0,'{"state":{"checklist":[{"text":"Edit","status":"active"}],"usage":{},"context":{},"agent":"native","stale":true},"sessions":{"native":{"rewound":true}},"untold":[12]}');
INSERT INTO records VALUES ('bfff1cbea1f12c4f',0,'{"state":{"usage":{},"context":{}}}');
INSERT INTO records VALUES ('78923590b4c560a7',0,'{"state":{"queue":[{"id":"BBBGAJGPPPM7R5WUACJ3GMQCWA","text":"This one stays in the queue","settings":{"backend":"claude","mode":"ask"}}],"queuePaused":true,"usage":{"input":600,"output":60,"costUsd":0.0036},"context":{"used":110,"window":1000000},"account":{"label":"API key","address":"57f4561a"},"agent":"claude","agents":[{"backend":"claude","mode":"ask"}]},"sessions":{"claude":{"handle":"97afe1a3-2dd0-45a2-a07e-3d882426f5ec","account":{"label":"API key","address":"57f4561a"}}}}');
INSERT INTO records VALUES ('e8ab50dd8ac28ba1',0,'{"state":{"usage":{"input":200,"output":20,"costUsd":0.0009,"estimated":true},"context":{"used":110,"window":200000},"account":{"label":"API key for anthropic","address":"57f4561a"},"agent":"native","agents":[{"backend":"native","model":"anthropic/claude-sonnet-4-6","mode":"full"}]},"sessions":{"native":{"handle":"L24YEM7VF66PI5FWSKG4P3QABI 1","account":{"label":"API key for anthropic","address":"57f4561a"}}}}');
INSERT INTO records VALUES ('e5904d18ef4dd4c1',0,'{"state":{"usage":{"input":200,"output":20,"costUsd":0.0012000000000000001},"context":{"used":110,"window":1000000},"account":{"label":"API key","address":"57f4561a"},"agent":"claude","agents":[{"backend":"claude","mode":"full"}]},"sessions":{"claude":{"handle":"f4340cc2-5d13-4b9a-9261-f26d72a0fdbb","account":{"label":"API key","address":"57f4561a"}}}}');
DELETE FROM rewinds;
INSERT INTO rewinds VALUES ('31320dc5a2bf7f24',1,0,'{"id":1,"at":1799099861825,"subject":"the rewind to before turn 2","label":"Rewound to before turn 2 · 1 file changed","turns":2,"writes":[{"path":"\"extra.txt\"","old":{"mode":33188,"blob":"0f2287157f7cb0dd40498c7a92f74b6975fa2d57","size":6,"perm":420}}],"undone":[{"turn":1,"after":"4e57568c5f5fd6c3817e7b675a607527db314a50","path":"\"extra.txt\"","from":{"mode":33188,"blob":"0f2287157f7cb0dd40498c7a92f74b6975fa2d57","size":6}}],"cut":1,"cutBefore":2,"markers":[10]}');
DELETE FROM rules;
INSERT INTO rules VALUES (1,'ggjxthsyxseq',NULL,'allow','shell','go test *',0);
INSERT INTO rules VALUES (2,'ggjxthsyxseq','31320dc5a2bf7f24','allow','shell','make docs',1);
INSERT INTO rules VALUES (3,NULL,NULL,'deny','shell','git push *',0);
DELETE FROM schedules;
INSERT INTO schedules VALUES ('5d74bdc9995cc478','ggjxthsyxseq','{"id":"5d74bdc9995cc478","name":"Nightly","prompt":"Tidy","when":{"cron":"0 3 * * *","zone":"UTC"},"project":"ggjxthsyxseq","settings":{"backend":"native","model":"anthropic/claude-sonnet-4-6","mode":"full"},"paused":true}');
DELETE FROM search_config;
INSERT INTO search_config VALUES ('version',4);
DELETE FROM search_data;
INSERT INTO search_data VALUES (1,X'228E31');
INSERT INTO search_data VALUES (10,X'00000000FF0000010202050001010101040400000200010401030103000020');
INSERT INTO search_data VALUES (137438953473,X'0000022502302E83ACF895ECC080010102602E83ACF895ECC0800003017483ACF895ECC0800004017883ACF895ECC0800002013E83ACF895ECC0800002016183ACF895ECC0800003016383ACF895ECC0800004016583ACF895ECC0800002016383ACF895ECC0800003016583ACF895ECC0800004012E83ACF895ECC0800003016883ACF895ECC0800004016F83ACF895ECC0800002016583ACF895ECC0800003012E83ACF895ECC0800004017483ACF895ECC0800003016383ACF895ECC0800004016883ACF895ECC0800002016883ACF895ECC0800003016F83ACF895ECC0800002016E83ACF895ECC0800002016F83ACF895ECC0800003016E83ACF895ECC0800002017283ACF895ECC0800003016183ACF895ECC0800004016383ACF895ECC0800002017483ACF895ECC0800003017883ACF895ECC0800004017483ACF895ECC0800002017783ACF895ECC0800003016F83ACF895ECC0800004016E83ACF895ECC0800002017883ACF895ECC0800003017483ACF895ECC0800001017783ACF895ECC0800102016F83ACF895ECC0800103016E83ACF895ECC08001010FC2A7316169306839336A6A6938667683ACF895ECC08000030D333162776B757970747574767583ACF895ECC0800001030C6A6775306D34633933776E7A83ACF895ECC08000040B723361696337373666666383ACF895ECC0800001030C6D656462376B63766767373983ACF895ECC08000030C71377537616175683433663283ACF895ECC08000040B0C0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B1918161616');
INSERT INTO search_data VALUES (549755813889,X'00000EDC02302283ACF895EAC080000A02013C83ACF895EAC080000A01012383ACF895EB80800201012783ACF895EAC080000A020373697483ACF895EAC080000A01012B83ACF895EAC08004030701012C83ACF895EAC080000403030404FFFF700202303083ACF895EAC080070202333183ACF895EAC080040A01012D83ACF895EAC080040307BFFF73020631737461676583ACF895EAC0800301030601BFFF7402087067656E6572616C83ACF895EB8080010206737265696E7383ACF895EAC0800301030601BFFF7401012E83ACF895EAC0800103010201010203010102BFFF6E01BFFF7F02BFFF7E02076D726561646D6583ACF895EB808002020674657874726183ACF895EAC0800703056E6F74657383ACF895EAC0800301090101012F83ACF895EAC080000A02086570726F6A65637483ACF895EAC08007020B683136313535363536303483ACF895EAC0800301030601BFFF7402086E70726F6A65637483ACF895EAC08003010901020570686F6D6583ACF895EAC0800301030601BFFF7402087270726F6A65637483ACF895EB8080020303746D7083ACF895EAC0800301030601BFFF7401013083ACF895EAC0800701013183ACF895EAC0800301030204010201BFFF7101013283ACF895EAC080030105040102BFFF7201013383ACF895EAC0800301090101013483ACF895EAC080000A02017083ACF895EAC080000A03016683ACF895EAC080000A04016D83ACF895EAC080000A05016583ACF895EAC080000A06016583ACF895EAC080000A07017683ACF895EAC080000A08017783ACF895EAC080000A0904346A337783ACF895EAC080000A01013583ACF895EBC08005BFFF7C02016F83ACF895EBC08005BFFF7C03016583ACF895EBC08005BFFF7C04016A83ACF895EBC08005BFFF7C05013383ACF895EBC08005BFFF7C06013583ACF895EBC08005BFFF7C07013483ACF895EBC08005BFFF7C08016583ACF895EBC08005BFFF7C09046472703483ACF895EBC08005BFFF7C01013C83ACF895EAC080000A02012F83ACF895EAC080000A01013E83ACF895EAC080000A02012283ACF895EAC080000A01014083ACF895EAC08004030702014083ACF895EAC08004030701015B83ACF895EAC08000060409FFFF7002BFFF7C01015D83ACF895EAC08000060409FFFF7002BFFF7C01015F83ACF895EAC08000060409FFFF7002BFFF7C02073473637269707483ACF895EAC080000A02073573637269707483ACF895EBC08005BFFF7C02076473637269707483ACF895EAC0801302076773637269707483ACF895EBC0800302077573637269707483ACF895EAC080060102602783ACF895EAC080020A03016183ACF895EAC080020A02012D83ACF895EAC08002010103050101BFFF7403013183ACF895EAC0800301030601BFFF7404013683ACF895EAC0800301030601BFFF7403016E83ACF895EAC080020A03017383ACF895EAC0800301030601BFFF7404017483ACF895EAC0800301030601BFFF7402012E83ACF895EAC08000030103030301BFFF74C0800403016D83ACF895EB80800204016483ACF895EB80800203017483ACF895EAC08000030103030301FFFF7804017883ACF895EAC08000030103030301FFFF7802012F83ACF895EAC0800301030601BFFF7403016583ACF895EAC0800704017883ACF895EAC0800703016883ACF895EAC0800301030601BFFF7404016F83ACF895EAC0800301030601BFFF7403016E83ACF895EAC0800301090104016F83ACF895EAC0800301090103017083ACF895EAC0800301030601BFFF7404017283ACF895EAC0800301030601BFFF7403017283ACF895EAC0800301030601BFFF7404016583ACF895EAC0800301030601BFFF7403017483ACF895EAC0800301030601BFFF7404016D83ACF895EAC0800301030601BFFF7402013083ACF895EAC08002010103050101BFFF7403013083ACF895EAC080020A04013B83ACF895EAC080020A03013483ACF895EAC0800301030601BFFF7404012F83ACF895EAC0800301030601BFFF7403013B83ACF895EAC080020A02013183ACF895EAC08002010103050101BFFF7403013583ACF895EAC08002010103050101BFFF7404013083ACF895EAC080020A04013583ACF895EAC0800301030601BFFF7403013683ACF895EAC0800301030601BFFF7404013183ACF895EAC0800301030601BFFF7402013383ACF895EAC080020A02013483ACF895EAC0800301030601BFFF7403012F83ACF895EAC0800301030601BFFF7404016883ACF895EAC0800301030601BFFF7402013583ACF895EAC08002010103050101BFFF7403013083ACF895EAC080020A04013083ACF895EAC080020A03013583ACF895EAC0800301030601BFFF7404013683ACF895EAC0800301030601BFFF7403013683ACF895EAC0800301030601BFFF7404013083ACF895EAC0800301030601BFFF7404013583ACF895EAC0800301030601BFFF7402013683ACF895EAC0800301030601BFFF7403013083ACF895EAC0800301030601BFFF7404013483ACF895EAC0800301030601BFFF7403013183ACF895EAC0800301030601BFFF7404013583ACF895EAC0800301030601BFFF7403013583ACF895EAC0800301030601BFFF7404013683ACF895EAC0800301030601BFFF7402013B83ACF895EAC080020A02013E83ACF895EBC0800602016183ACF895EAC08002010103050101BFFF74BFFF7F0503012E83ACF895EAC0800704017483ACF895EAC0800703016383ACF895EBC0800604016583ACF895EBC0800603016483ACF895EAC080020ABFFF7604016D83ACF895EB80800203016783ACF895EAC0800301030601BFFF7404016583ACF895EAC0800301030601BFFF7403017383ACF895EBC0800104016B83ACF895EBC0800102016383ACF895EAC08002010103050101BFFF74BFFF7F030203016583ACF895EBC0800604012E83ACF895EBC0800603016883ACF895EAC080020AFFFF75030204016F83ACF895EAC080020AFFFF7A03017483ACF895EAC0800301030601BFFF7404012F83ACF895EAC0800301030601BFFF7402016483ACF895EAC080020ABFFF76BFFF7F03016C83ACF895EAC080020A04016583ACF895EAC080020A03016D83ACF895EB80800204016583ACF895EB80800202016583ACF895EAC08002010103050101BFFF74BFFF7F030203012D83ACF895EAC0800301030601BFFF7404013183ACF895EAC0800301030601BFFF7403012E83ACF895EB808002C0800404016D83ACF895EB80800204017483ACF895EBC0800603012F83ACF895EAC0800301030601BFFF7404017083ACF895EAC0800301030601BFFF7403013B83ACF895EAC080020A03016183ACF895EAC080020ABFFF7604016483ACF895EAC080020ABFFF7603016383ACF895EAC08002010103050101BFFF74C0800404016883ACF895EAC080020AFFFF7A04017483ACF895EAC0800301030601BFFF7403016483ACF895EAC080020AFFFF7504016C83ACF895EAC080020A03016583ACF895EAC080020A04016483ACF895EAC080020A03016983ACF895EAC0800301030601BFFF7404016E83ACF895EAC0800301030601BFFF7403017283ACF895EBC0800403017383ACF895EAC08002010108010104012E83ACF895EAC0800301090103017683ACF895EBC0800404016583ACF895EBC0800403017883ACF895EAC08002050504016983ACF895EAC080020A04017483ACF895EAC0800702016783ACF895EAC08002010103050101BFFF7403016583ACF895EAC0800301030601BFFF7404012D83ACF895EAC0800301030601BFFF7402016883ACF895EAC080000201010303020101BFFF74BFFF7F030203016583ACF895EAC080020A04016183ACF895EAC080020A03016983ACF895EAC080000A04016E83ACF895EAC080000A03016F83ACF895EAC08002010103050101BFFF74C0800404016D83ACF895EAC0800301030601BFFF7402016983ACF895EAC080000201010303020101BFFF7403016E83ACF895EAC08000030103030301BFFF7404017383ACF895EAC0800301030601BFFF7404017483ACF895EAC080000A03017483ACF895EAC080020A02016A83ACF895EAC0800301030601BFFF7403016583ACF895EAC0800301030601BFFF7404016383ACF895EAC0800301030601BFFF7402016B83ACF895EB808001C0800003016583ACF895EBC0800104016483ACF895EBC0800102016C83ACF895EAC080020ABFFF7503016583ACF895EAC080020A04013B83ACF895EAC080020A03016F83ACF895EAC080020ABFFF7504016E83ACF895EAC080020A04016F83ACF895EB80800102016D83ACF895EAC0800301030601BFFF7403016483ACF895EB80800203016583ACF895EAC0800301030601BFFF7404012E83ACF895EB80800204012F83ACF895EAC0800301030601BFFF7403017083ACF895EAC0800301030601BFFF7404012F83ACF895EAC0800301030601BFFF7402016E83ACF895EAC080000201010303020101BFFF74C080020203016583ACF895EAC080020AFFFF7804016583ACF895EAC080020A04017683ACF895EBC0800403016783ACF895EAC080020A03016F83ACF895EAC0800301090104017483ACF895EAC0800301090103017383ACF895EAC0800301030601BFFF7404012D83ACF895EAC0800301030601BFFF7403017483ACF895EAC080000A04012E83ACF895EAC080000A02016F83ACF895EAC08002010103050101BFFF7301BFFF7F030203016A83ACF895EAC0800301030601BFFF7404016583ACF895EAC0800301030601BFFF7403016B83ACF895EB80800103016D83ACF895EAC0800301030601BFFF7404016583ACF895EAC0800301030601BFFF7403016E83ACF895EAC080020AFFFF7A04016783ACF895EAC080020A03016F83ACF895EB80800104016B83ACF895EB80800103017483ACF895EAC0800301090104016583ACF895EAC0800301090103017583ACF895EAC080020AFFFF750304016383ACF895EBC080010304017483ACF895EAC080020A02017083ACF895EAC08002010103050101BFFF7403012F83ACF895EAC0800301030601BFFF7404017283ACF895EAC0800301030601BFFF7403017283ACF895EAC0800301030601BFFF7404016F83ACF895EAC0800301030601BFFF7403017583ACF895EAC080020A04017483ACF895EAC080020A02017283ACF895EAC0800301030601BFFF74C080020203016183ACF895EAC08007FFFF7F04012E83ACF895EAC0800704016383ACF895EBC0800603016583ACF895EAC0800301030601BFFF7404016183ACF895EB808002040C0C0B0C0E0D130C0D10171217201110120C121C151612140B15130E0C0C0C0C0C0C0C0C0F0E0E0E0E0E0E0E0E110C0C0C0C0D0D15151512141111110D0C1412120C1212170B0B1414120B0B12120E0E121212121212140C0C12120C14140C1212120C121212140C0C1212121212121212121212120C0B180B0B0B0B0F0B12120B0B190B0B110F1212120C0C0B0B1912120E0B0B12120C0F0F170F120F0C0C0C12120B100E0B0B0D0C0B1412121B0C0C0C0C17121614120C0C1212120E0B0B0F0C0C0F0C0B120B120B1212121A0F0C0B0C0E0E12120C0C1A12120B12120F0C0B0B0E0E100C0C14121212120C0C160E0B0B12');
INSERT INTO search_data VALUES (549755813890,X'00000EAC05306072656983ACF895EAC0800301030601BFFF7403016F83ACF895EAC0800301030601BFFF7404016A83ACF895EAC0800301030601BFFF7402017383ACF895EAC08002010103050101BFFF74BFFF7F03012D83ACF895EAC0800301030601BFFF7404017383ACF895EAC0800301030601BFFF7403012E83ACF895EAC0800301090104017483ACF895EAC0800301090103016B83ACF895EBC0800104016583ACF895EBC0800103017483ACF895EAC0800301030601BFFF7404016183ACF895EAC0800301030601BFFF7402017483ACF895EAC080000201010303020101BFFF74BFFF7F030203012783ACF895EAC080020A03012E83ACF895EAC080000A04017483ACF895EAC080000A03012F83ACF895EAC0800301030601BFFF7404016583ACF895EAC0800704016E83ACF895EAC0800301090104017283ACF895EB80800203016183ACF895EAC0800301030601BFFF7404016783ACF895EAC0800301030601BFFF7403016583ACF895EAC0800301090104017383ACF895EAC0800301090103016D83ACF895EAC0800301030601BFFF7404017083ACF895EAC0800301030601BFFF7403016F83ACF895EBC080010304017583ACF895EBC080010303017083ACF895EAC080020A04017583ACF895EAC080020A03017283ACF895EAC0800704016183ACF895EAC0800703017883ACF895EAC08000030103030301FFFF7804017483ACF895EAC08000030103030301FFFF7802017583ACF895EAC080020AFFFF750303016383ACF895EBC080010304016883ACF895EBC080010303017483ACF895EAC080020A04012783ACF895EAC080020A04017083ACF895EAC080020A02017683ACF895EBC0800403016583ACF895EBC0800404017283ACF895EBC0800402017783ACF895EBC0800603016F83ACF895EBC0800604016E83ACF895EBC0800602017883ACF895EAC080000201010303020101FFFF7803016983ACF895EAC080020A04017483ACF895EAC080020A03017483ACF895EAC08000030103030301FFFF7804017283ACF895EAC0800702017983ACF895EAC080020A03016583ACF895EAC080020A04017383ACF895EAC080020A02017C83ACF895EAC080020A01016183ACF895EAC08002020802030102016683ACF895EAC080110103017483ACF895EAC080110104016583ACF895EAC080110105017283ACF895EAC080110102016783ACF895EAC0801203016183ACF895EAC0801204016983ACF895EAC0801205016E83ACF895EAC0801202016E83ACF895EAC0801203016483ACF895EAC0801202017483ACF895EAC080040A01016283ACF895EAC08000060301060202016183ACF895EAC0800603016383ACF895EAC0800604016B83ACF895EAC0800602016583ACF895EAC08009070203016683ACF895EAC08009070204016F83ACF895EAC08009070205017283ACF895EAC08009070206016583ACF895EAC08009070201016383ACF895EAC0800702070202016883ACF895EAC08009070203016183ACF895EAC08009070204016E83ACF895EAC08009070205016783ACF895EAC08009070206016583ACF895EAC08009070207016483ACF895EAC08009070202017283ACF895EAC0800703016583ACF895EAC0800704016183ACF895EAC0800705017483ACF895EAC0800706016583ACF895EAC0800707016483ACF895EAC0800701016483ACF895EAC08013FFFF6F02016583ACF895EAC08013FFFF6F03016C83ACF895EAC0801304016583ACF895EAC0801305016783ACF895EAC0801306016183ACF895EAC0801307017483ACF895EAC0801308016583ACF895EAC0801303016E83ACF895EBC0800204016983ACF895EBC0800205016583ACF895EBC0800206016483ACF895EBC0800202017483ACF895EAC0801303013583ACF895EAC0801304017A83ACF895EAC0801305017483ACF895EAC0801306013483ACF895EAC0801307017983ACF895EAC0801308013383ACF895EAC0801309043462346D83ACF895EAC0801301016583ACF895EAC080040102070102016483ACF895EAC0800401090103016983ACF895EAC0800401090104017483ACF895EAC0800401090105016583ACF895EAC0800401090106016483ACF895EAC0800401090102017883ACF895EAC0800703017483ACF895EAC0800704017283ACF895EAC0800705016183ACF895EAC0800701016683ACF895EAC0800907010102016983ACF895EAC08009070203016C83ACF895EAC08009070204016583ACF895EAC08009070205017383ACF895EAC0801202016F83ACF895EAC080110103017283ACF895EAC080110104016B83ACF895EAC080110105016583ACF895EAC0801106016483ACF895EAC0801101016783ACF895EAC08011BFFF70C0800202013383ACF895EBC0800303017083ACF895EBC0800304016B83ACF895EBC0800305016483ACF895EBC0800306017883ACF895EBC0800307016283ACF895EBC0800308016183ACF895EBC080030904766F6A7583ACF895EBC0800302016583ACF895EB80800103016E83ACF895EB80800104016583ACF895EB80800105017283ACF895EB80800106016183ACF895EB80800107016C83ACF895EB80800102017283ACF895EAC0801103016F83ACF895EAC080110402C39F83ACF895EAC0801106016583ACF895EAC0801101016883ACF895EB80800002016D83ACF895EB80800001016983ACF895EAC080000A0802017483ACF895EAC080000A0801016C83ACF895EAC08001010207010202016983ACF895EAC080040A03016E83ACF895EAC080040A04016583ACF895EAC080040A02016F83ACF895EAC0800101090103016E83ACF895EAC080020A04016783ACF895EAC080020A03016F83ACF895EAC080010A04016B83ACF895EAC080010A05016983ACF895EAC080010A06016E83ACF895EAC080010A07016783ACF895EAC080010A01016D83ACF895EAC080000A02016183ACF895EAC080000A03017283ACF895EAC080000A04016D83ACF895EAC080000A05016183ACF895EAC080000A06016C83ACF895EAC080000A07016183ACF895EAC080000A08016483ACF895EAC080000A09016583ACF895EAC080000A01016E83ACF895EAC0800202080202016583ACF895EAC080020A03016583ACF895EAC080020A04016483ACF895EAC080020A05016C83ACF895EAC080020A06016583ACF895EAC080020A02016F83ACF895EAC080040A03017483ACF895EAC080040A04016583ACF895EAC080040A05017383ACF895EAC080040A01016F83ACF895EAC080020101080101030102016683ACF895EAC0801102016E83ACF895EAC080030109010403016583ACF895EAC0800301090102017283ACF895EAC0801203016983ACF895EAC0801204016783ACF895EAC0801205016983ACF895EAC0801206016E83ACF895EAC0801207016183ACF895EAC0801208016C83ACF895EAC0801202017583ACF895EAC080020A03017483ACF895EAC080020A04017083ACF895EAC080020A05017583ACF895EAC080020A06017483ACF895EAC080020A01017083ACF895EAC08012BFFF6F0102016F83ACF895EAC0801203016983ACF895EAC0801204016E83ACF895EAC0801205017483ACF895EAC0801202017283ACF895EB80800203016F83ACF895EB80800204016A83ACF895EB80800205016583ACF895EB80800206016383ACF895EB80800207017483ACF895EB80800202017583ACF895EB80800103017283ACF895EB80800104017083ACF895EB80800105016F83ACF895EB80800106017383ACF895EB80800107016583ACF895EB80800101017283ACF895EAC0800009010602FFFF73BFFF7C02016183ACF895EBC08005BFFF7C03016383ACF895EBC08005BFFF7C04016583ACF895EBC08005BFFF7C02016583ACF895EAC080000901060203016183ACF895EAC0801204016483ACF895EAC0801203016C83ACF895EAC0801204017983ACF895EAC0801203016D83ACF895EAC080000A04016583ACF895EAC080000A05016D83ACF895EAC080000A06016283ACF895EAC080000A07016583ACF895EAC080000A08017283ACF895EAC080000A03017783ACF895EAC080090704016F83ACF895EAC080090705017583ACF895EAC080090706016E83ACF895EAC080090707016483ACF895EAC080090701017383ACF895EAC0800006040801BFFF6EBFFF7F0302BFFF7C02016383ACF895EAC08000060409FFFF7002BFFF7C03017283ACF895EAC08000060409FFFF7002BFFF7C04016983ACF895EAC08000060409FFFF7002BFFF7C05017083ACF895EAC08000060409FFFF7002BFFF7C06017483ACF895EAC08000060409FFFF7002BFFF7C02016583ACF895EB808001BFFF7F03016583ACF895EB808001BFFF7F04016E83ACF895EB808001BFFF7F02016883ACF895EAC0801203016183ACF895EAC0801204017283ACF895EAC0801205016583ACF895EAC0801206017383ACF895EAC0801202016F83ACF895EAC080000A01017483ACF895EAC08003010201020401020101FFFF7002016183ACF895EAC0800603016B83ACF895EAC0800604016583ACF895EAC0800602016883ACF895EAC080030102070104FFFF7003016583ACF895EAC08012FFFF7004016D83ACF895EAC0801204016E83ACF895EBC0800203016983ACF895EAC080060C04017383ACF895EAC080060C03017283ACF895EAC080030109010404016583ACF895EAC080030109010405016183ACF895EAC0801206016483ACF895EAC0801205016583ACF895EAC0800301090102016F83ACF895EAC080090702017583ACF895EAC08009070103017283ACF895EAC08009070104016E83ACF895EAC08009070102017783ACF895EAC0800301090103016F83ACF895EAC0800301090102017883ACF895EAC08004030703017483ACF895EAC08004030701017583ACF895EAC0800602017083ACF895EAC0800603013483ACF895EAC0800604016483ACF895EAC0800605016F83ACF895EAC0800606017183ACF895EAC0800607017283ACF895EAC0800608017183ACF895EAC0800609047261713783ACF895EAC0800601017783ACF895EAC08008FFFF7BBFFF7D02016183ACF895EBC0800303016983ACF895EBC0800304017483ACF895EBC0800302016F83ACF895EC80800003016E83ACF895EC80800002017283ACF895EAC0800803016983ACF895EAC0800804017483ACF895EAC0800805017483ACF895EAC0800806016583ACF895EAC08008041512121712120E0E0B0B12121B0C0C0C120B0E0B12120E0E12120C0C0C0C0B0B1414100C0C0C0C0C0B0B0B0B0B0B160C0C140B0C0C0C0C100C0C0C0C0B0B0B0B0B0B0C100B0B0B0D0D0D0D0D0E0D0D0D0D0D0D0B0B0B0B0B0B0E0E0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0E0F0E0E0E0E0E0B0B0B0B0E0D0D0D0B0C0C0C0B0B110B0B0B0B0B0B0B0E0B0B0B0B0B0B0B0B0C0B0B0B0D0D100C0C0C0E0C0C0C0C0C0C0C0C0C0C0C0C0C0C0C0C0E0C0C0C0C0C0C0C0C0C120B0F0E0B0B0B0B0B0B0B0C0C0C0C0C0F0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B0B150E0E0E0F0B0B0B0B0C0C0C0C0C0C0C0C0C0C0C1A15151515150E0E0E0B0B0B0B0B0C170B0B0B130E0B0B0C0C0F0F0B0B0E0C0D0D0D0E0E0D0D0B0B0B0B0B0B0B0B0E110B0B0B0B0B0B0B0B0B');
INSERT INTO search_data VALUES (549755813891,X'0000029C08307772697474656E83ACF895EAC0800801017983ACF895EAC0801202016F83ACF895EAC0801203017583ACF895EAC08012010FC2A73137687865646C676D3232357283ACF895EAC0800A0101010101010101040C6169306839336A6A6938667683ACF895EAC0800301030601BFFF7301C08004040C65636B6537336F626771327783ACF895EAC080020A040C796C3065787863736A696B6483ACF895EAC0800301030601BFFF74030D323877357138746C723030337083ACF895EBC08004040C667533796F61783336636E7883ACF895EAC080040307040C7164396C68326C706D35356583ACF895EBC08001040C733836736432307730797A6B83ACF895EAC08000010101010101010101040C7A376D346F7231683832773283ACF895EAC08002010103FFFF7F030D333162776B757970747574767583ACF895EAC0800001010101010101010101010101010101010101BFFF6D0101BFFF7E010101010101BFFF7A01040C6C787A7868786B677570633483ACF895EAC08013BFFF6D0101BFFF7E01010101040C6E33637A793562797362393483ACF895EBC0800501BFFF7A030C35777876686D72347975376D83ACF895EB808001030C387A6237353266646573353583ACF895EAC080030ABFFF75030C6A6775306D34633933776E7A83ACF895EB80800101BFFF7F03040B723361696337373666666383ACF895EC808001030C6D656462376B63766767373983ACF895EAC080020AFFFF750302030C71377537616175683433663283ACF895EAC08002010103050101BFFF7301BFFF7F03020201B783ACF895EAC08009070103E2809C83ACF895EAC0801103019D83ACF895EAC080110103E5A4A783ACF895EAC080110403E5B08F83ACF895EAC080110202B08F83ACF895EAC080110403E2809D83ACF895EAC0801104110B0B0B2121171D1718161F1C3C221A161A1B151C250C0D0B0D0D0C');
DELETE FROM search_docsize;
INSERT INTO search_docsize VALUES (1886492935847936,X'47',1);
INSERT INTO search_docsize VALUES (1886492935847937,X'0A',1);
INSERT INTO search_docsize VALUES (1886492935847938,X'64',1);
INSERT INTO search_docsize VALUES (1886492935847939,X'8112',1);
INSERT INTO search_docsize VALUES (1886492935847940,X'812C',1);
INSERT INTO search_docsize VALUES (1886492935847941,X'09',1);
INSERT INTO search_docsize VALUES (1886492935847942,X'20',1);
INSERT INTO search_docsize VALUES (1886492935847943,X'811C',1);
INSERT INTO search_docsize VALUES (1886492935847944,X'0A',1);
INSERT INTO search_docsize VALUES (1886492935847945,X'23',1);
INSERT INTO search_docsize VALUES (1886492935847946,X'47',1);
INSERT INTO search_docsize VALUES (1886492935847947,X'0A',1);
INSERT INTO search_docsize VALUES (1886492935847948,X'63',1);
INSERT INTO search_docsize VALUES (1886492935847949,X'8111',1);
INSERT INTO search_docsize VALUES (1886492935847950,X'812B',1);
INSERT INTO search_docsize VALUES (1886492935847951,X'09',1);
INSERT INTO search_docsize VALUES (1886492935847952,X'23',1);
INSERT INTO search_docsize VALUES (1886492935847953,X'1F',1);
INSERT INTO search_docsize VALUES (1886492935847954,X'4D',1);
INSERT INTO search_docsize VALUES (1886492935847955,X'1C',1);
INSERT INTO search_docsize VALUES (1886492936896512,X'05',2);
INSERT INTO search_docsize VALUES (1886492936896513,X'23',2);
INSERT INTO search_docsize VALUES (1886492936896514,X'810B',2);
INSERT INTO search_docsize VALUES (1886492937945088,X'07',2);
INSERT INTO search_docsize VALUES (1886492937945089,X'1E',2);
INSERT INTO search_docsize VALUES (1886492937945090,X'0E',2);
INSERT INTO search_docsize VALUES (1886492937945091,X'19',2);
INSERT INTO search_docsize VALUES (1886492937945092,X'1D',2);
INSERT INTO search_docsize VALUES (1886492937945093,X'19',2);
INSERT INTO search_docsize VALUES (1886492937945094,X'27',3);
INSERT INTO search_docsize VALUES (1886492938993664,X'06',3);
INSERT INTO search_docsize VALUES (1886492938993665,X'19',3);
INSERT INTO search_docsize VALUES (1886492940042240,X'27',4);
INSERT INTO search_docsize VALUES (1886492940042241,X'06',4);
DELETE FROM search_idx;
INSERT INTO search_idx VALUES (1,X'',2);
INSERT INTO search_idx VALUES (4,X'',2);
INSERT INTO search_idx VALUES (4,X'3060726569',4);
INSERT INTO search_idx VALUES (4,X'307772697474656E',6);
DELETE FROM search_items;
INSERT INTO search_items VALUES (1886492935847936,1785001149,0);
INSERT INTO search_items VALUES (1886492935847937,8956639,0);
INSERT INTO search_items VALUES (1886492935847938,2128531301,0);
INSERT INTO search_items VALUES (1886492935847939,2389414112,0);
INSERT INTO search_items VALUES (1886492935847940,1045493430,0);
INSERT INTO search_items VALUES (1886492935847941,55591083,0);
INSERT INTO search_items VALUES (1886492935847942,2745506467,0);
INSERT INTO search_items VALUES (1886492935847943,4016266650,0);
INSERT INTO search_items VALUES (1886492935847944,1818051080,0);
INSERT INTO search_items VALUES (1886492935847945,115945635,0);
INSERT INTO search_items VALUES (1886492935847946,1785001149,0);
INSERT INTO search_items VALUES (1886492935847947,8956639,0);
INSERT INTO search_items VALUES (1886492935847948,2128531301,0);
INSERT INTO search_items VALUES (1886492935847949,2389414112,0);
INSERT INTO search_items VALUES (1886492935847950,1045493430,0);
INSERT INTO search_items VALUES (1886492935847951,55591083,0);
INSERT INTO search_items VALUES (1886492935847952,115945635,0);
INSERT INTO search_items VALUES (1886492935847953,2625099363,0);
INSERT INTO search_items VALUES (1886492935847954,396197210,0);
INSERT INTO search_items VALUES (1886492935847955,578681067,0);
INSERT INTO search_items VALUES (1886492936896512,1397234497,0);
INSERT INTO search_items VALUES (1886492936896513,2946214792,0);
INSERT INTO search_items VALUES (1886492936896514,46801921,0);
INSERT INTO search_items VALUES (1886492937945088,2872922532,0);
INSERT INTO search_items VALUES (1886492937945089,3701092683,0);
INSERT INTO search_items VALUES (1886492937945090,3854494940,0);
INSERT INTO search_items VALUES (1886492937945091,3284631107,0);
INSERT INTO search_items VALUES (1886492937945092,452454737,0);
INSERT INTO search_items VALUES (1886492937945093,3221369465,0);
INSERT INTO search_items VALUES (1886492937945094,2382574670,0);
INSERT INTO search_items VALUES (1886492938993664,4107995133,0);
INSERT INTO search_items VALUES (1886492938993665,3221369465,0);
INSERT INTO search_items VALUES (1886492940042240,2382574670,0);
INSERT INTO search_items VALUES (1886492940042241,4107995133,0);
DELETE FROM shared_attachments;
INSERT INTO shared_attachments VALUES ('abdfwolaa7rwt3wsc6svnghnw4','08d590aee7ffc44c');
INSERT INTO shared_attachments VALUES ('abdfwolaa7rwt3wsc6svnghnw4','31320dc5a2bf7f24');
DELETE FROM source_turns;
INSERT INTO source_turns VALUES ('turn','31320dc5a2bf7f24',1);
DELETE FROM sources;
INSERT INTO sources VALUES ('D3NXOX334G27UCRWLFN72RROIV 1','31320dc5a2bf7f24','{}');
INSERT INTO sources VALUES ('D3NXOX334G27UCRWLFN72RROIV 1 20','31320dc5a2bf7f24','{}');
INSERT INTO sources VALUES ('97afe1a3-2dd0-45a2-a07e-3d882426f5ec','78923590b4c560a7','{}');
INSERT INTO sources VALUES ('L24YEM7VF66PI5FWSKG4P3QABI 1','e8ab50dd8ac28ba1','{}');
INSERT INTO sources VALUES ('f4340cc2-5d13-4b9a-9261-f26d72a0fdbb','e5904d18ef4dd4c1','{}');
INSERT INTO sources VALUES ('imported','31320dc5a2bf7f24','{"handle":"imported","thread":""}');
DELETE FROM spending;
INSERT INTO spending VALUES ('31320dc5a2bf7f24',-2,0,1799099100000,'ggjxthsyxseq','native','local/scripted',200,0,0,20,0,0,1);
INSERT INTO spending VALUES ('31320dc5a2bf7f24',1,0,1799099100000,'ggjxthsyxseq','native','local/scripted',500,0,0,50,0,0,1);
INSERT INTO spending VALUES ('78923590b4c560a7',1,0,1799099100000,'ggjxthsyxseq','claude','claude-opus-5-6',500,0,0,50,3000000,0,0);
INSERT INTO spending VALUES ('78923590b4c560a7',2,0,1799099100000,'ggjxthsyxseq','claude','claude-opus-5-6',100,0,0,10,600000,0,0);
INSERT INTO spending VALUES ('e5904d18ef4dd4c1',1,0,1799099100000,'ggjxthsyxseq','claude','claude-opus-5-6',200,0,0,20,1200000,0,0);
INSERT INTO spending VALUES ('e8ab50dd8ac28ba1',1,0,1799099100000,'ggjxthsyxseq','native','anthropic/claude-sonnet-4-6',200,0,0,20,900000,1,0);
DELETE FROM spending_sums;
INSERT INTO spending_sums VALUES (900000,1799099100000,'ggjxthsyxseq','claude','claude-opus-5-6',3,800,0,0,80,4800000,0,0);
INSERT INTO spending_sums VALUES (900000,1799099100000,'ggjxthsyxseq','native','anthropic/claude-sonnet-4-6',1,200,0,0,20,900000,1,0);
INSERT INTO spending_sums VALUES (900000,1799099100000,'ggjxthsyxseq','native','local/scripted',3,707,0,0,70,0,0,3);
INSERT INTO spending_sums VALUES (14400000,1799092800000,'ggjxthsyxseq','claude','claude-opus-5-6',3,800,0,0,80,4800000,0,0);
INSERT INTO spending_sums VALUES (14400000,1799092800000,'ggjxthsyxseq','native','anthropic/claude-sonnet-4-6',1,200,0,0,20,900000,1,0);
INSERT INTO spending_sums VALUES (14400000,1799092800000,'ggjxthsyxseq','native','local/scripted',3,707,0,0,70,0,0,3);
INSERT INTO spending_sums VALUES (230400000,1798963200000,'ggjxthsyxseq','claude','claude-opus-5-6',3,800,0,0,80,4800000,0,0);
INSERT INTO spending_sums VALUES (230400000,1798963200000,'ggjxthsyxseq','native','anthropic/claude-sonnet-4-6',1,200,0,0,20,900000,1,0);
INSERT INTO spending_sums VALUES (230400000,1798963200000,'ggjxthsyxseq','native','local/scripted',3,707,0,0,70,0,0,3);
INSERT INTO spending_sums VALUES (3686400000,1798963200000,'ggjxthsyxseq','claude','claude-opus-5-6',3,800,0,0,80,4800000,0,0);
INSERT INTO spending_sums VALUES (3686400000,1798963200000,'ggjxthsyxseq','native','anthropic/claude-sonnet-4-6',1,200,0,0,20,900000,1,0);
INSERT INTO spending_sums VALUES (3686400000,1798963200000,'ggjxthsyxseq','native','local/scripted',3,707,0,0,70,0,0,3);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('rules',3);
DELETE FROM tallies;
INSERT INTO tallies VALUES ('31320dc5a2bf7f24','thread','',0.0,770.0,7.0,0.0063134883666666666);
INSERT INTO tallies VALUES ('31320dc5a2bf7f24','turn','2EIFBDCUEJUE5N2XAATIYFIIECS',0.0,220.0,2.0,0.00082335503333333339);
INSERT INTO tallies VALUES ('78923590b4c560a7','thread','',0.0036,660.0,6.0,0.025865827216666661);
INSERT INTO tallies VALUES ('78923590b4c560a7','turn','2KEZ2MKLH36FZ6AMOYGMTK4CHHS',0.00060000000000000006,110.0,1.0,0.00176803325);
INSERT INTO tallies VALUES ('e5904d18ef4dd4c1','thread','',0.0012000000000000001,220.0,2.0,0.022595279416666666);
INSERT INTO tallies VALUES ('e5904d18ef4dd4c1','turn','1e5904d18ef4dd4c1.0',0.0012000000000000001,220.0,2.0,0.022595279416666666);
INSERT INTO tallies VALUES ('e8ab50dd8ac28ba1','thread','',0.0009,220.0,2.0,0.0047274240166666664);
INSERT INTO tallies VALUES ('e8ab50dd8ac28ba1','turn','1e8ab50dd8ac28ba1.0',0.0009,220.0,2.0,0.0047274240166666664);
DELETE FROM threads;
INSERT INTO threads VALUES ('31320dc5a2bf7f24','ggjxthsyxseq','größe 大小',1799099861841,0,1,'{"id":"31320dc5a2bf7f24","project":"ggjxthsyxseq","workspace":"/STAGE/home/project","title":"Größe 大小","settings":{"backend":"native","model":"local/scripted","mode":"full"},"status":"idle","pinned":true,"unread":true,"createdAt":1799099861311,"updatedAt":1799099861841}');
INSERT INTO threads VALUES ('08d590aee7ffc44c','ggjxthsyxseq','größe 大小 (fork)',1799099861881,0,0,'{"id":"08d590aee7ffc44c","project":"ggjxthsyxseq","workspace":"/STAGE/home/project","title":"Größe 大小 (fork)","settings":{"backend":"native","model":"local/scripted","mode":"full"},"status":"idle","createdAt":1799099861881,"updatedAt":1799099861881}');
INSERT INTO threads VALUES ('78923590b4c560a7','ggjxthsyxseq','scripted title',1799099863517,0,1,'{"id":"78923590b4c560a7","project":"ggjxthsyxseq","workspace":"/STAGE/home/project","title":"Scripted title","settings":{"backend":"claude","mode":"ask"},"status":"interrupted","unread":true,"createdAt":1799099861896,"updatedAt":1799099863517}');
INSERT INTO threads VALUES ('e8ab50dd8ac28ba1','ggjxthsyxseq','race [script_5oej354edrp4] · anthropic/claude-sonnet-4-6',1799099864011,0,1,'{"id":"e8ab50dd8ac28ba1","project":"ggjxthsyxseq","workspace":"/STAGE/data/worktrees/project-hncbwo","worktree":{"branch":"reins/race-script-5oej354edrp4","base":"main","root":"/STAGE/data/worktrees/project-hncbwo","origin":"/STAGE/home/project","port":21000},"title":"Race [script_5oej354edrp4] · anthropic/claude-sonnet-4-6","settings":{"backend":"native","model":"anthropic/claude-sonnet-4-6","mode":"full"},"status":"idle","unread":true,"createdAt":1799099863688,"updatedAt":1799099864011}');
INSERT INTO threads VALUES ('e5904d18ef4dd4c1','ggjxthsyxseq','race [script_5oej354edrp4] · claude code',1799099865439,0,1,'{"id":"e5904d18ef4dd4c1","project":"ggjxthsyxseq","workspace":"/STAGE/data/worktrees/project-l7zolr","worktree":{"branch":"reins/race-script-5oej354edrp4-2","base":"main","root":"/STAGE/data/worktrees/project-l7zolr","origin":"/STAGE/home/project","port":21010},"title":"Race [script_5oej354edrp4] · Claude Code","settings":{"backend":"claude","mode":"full"},"status":"idle","unread":true,"createdAt":1799099863955,"updatedAt":1799099865439}');
INSERT INTO threads VALUES ('bfff1cbea1f12c4f','ggjxthsyxseq','',1799099865567,0,0,'{"id":"bfff1cbea1f12c4f","project":"ggjxthsyxseq","workspace":"/STAGE/home/project","title":"","settings":{"backend":"native","model":"anthropic/claude-sonnet-4-6","mode":"full"},"status":"idle","createdAt":1799099865567,"updatedAt":1799099865567}');
DELETE FROM touches;
INSERT INTO touches VALUES ('31320dc5a2bf7f24','extra.txt',1799099861746);
INSERT INTO touches VALUES ('31320dc5a2bf7f24','notes.txt',1799099861678);
DELETE FROM turns;
INSERT INTO turns VALUES ('31320dc5a2bf7f24',1,'{"number":1,"message":"BD564AMM4PFWKS7DOYO3M2WGIC","settings":{"backend":"native","model":"local/scripted","mode":"full"},"status":"completed","startedAt":1799099861347,"endedAt":1799099861678,"usage":{"input":500,"output":50,"unpriced":true},"spent":[{"at":1799099100000,"backend":"native","model":"local/scripted","usage":{"input":500,"output":50,"unpriced":true}}],"calls":{"edit":1,"read":1,"shell":1},"failed":1,"files":[{"path":"/STAGE/home/project/notes.txt","change":"updated","added":1,"removed":1}],"filesTotal":{"count":1,"added":1,"removed":1},"checkpoints":{"before":"1371e844547d1c3fa33eb3622d5f3a98947f6106","after":"77823ecd61c6bcfe24e988dcbd150d9265598c50","workspace":"/STAGE/home/project"},"folded":4}',0);
INSERT INTO turns VALUES ('08d590aee7ffc44c',1,'{"number":1,"message":"BD564AMM4PFWKS7DOYO3M2WGIC","settings":{"backend":"native","model":"local/scripted","mode":"full"},"status":"completed","startedAt":1799099861347,"endedAt":1799099861678,"usage":{},"calls":{"edit":1,"read":1,"shell":1},"failed":1,"files":[{"path":"/STAGE/home/project/notes.txt","change":"updated","added":1,"removed":1}],"filesTotal":{"count":1,"added":1,"removed":1},"checkpoints":{"before":"1371e844547d1c3fa33eb3622d5f3a98947f6106","after":"77823ecd61c6bcfe24e988dcbd150d9265598c50","workspace":"/STAGE/home/project"},"folded":4}',0);
INSERT INTO turns VALUES ('78923590b4c560a7',1,'{"number":1,"message":"3FCCJWTWFKFAA4S7RS3SEZHR5O","settings":{"backend":"claude","mode":"ask"},"status":"completed","startedAt":1799099861913,"endedAt":1799099863385,"usage":{"input":500,"output":50,"costUsd":0.003},"spent":[{"at":1799099100000,"backend":"claude","model":"claude-opus-5-6","usage":{"input":500,"output":50,"costUsd":0.003}}],"calls":{"agent":1,"read":1,"shell":1},"denied":1,"checkpoints":{"before":"77823ecd61c6bcfe24e988dcbd150d9265598c50","after":"77823ecd61c6bcfe24e988dcbd150d9265598c50","workspace":"/STAGE/home/project"},"folded":3}',0);
INSERT INTO turns VALUES ('78923590b4c560a7',2,'{"number":2,"message":"KEZ2MKLH36FZ6AMOYGMTK4CHHS","settings":{"backend":"claude","mode":"ask"},"status":"interrupted","startedAt":1799099863399,"endedAt":1799099863517,"usage":{"input":100,"output":10,"costUsd":0.0006000000000000001},"spent":[{"at":1799099100000,"backend":"claude","model":"claude-opus-5-6","usage":{"input":100,"output":10,"costUsd":0.0006000000000000001}}],"calls":{"shell":1},"checkpoints":{"before":"77823ecd61c6bcfe24e988dcbd150d9265598c50","after":"77823ecd61c6bcfe24e988dcbd150d9265598c50","workspace":"/STAGE/home/project"},"folded":1}',0);
INSERT INTO turns VALUES ('e8ab50dd8ac28ba1',1,'{"number":1,"message":"e8ab50dd8ac28ba1.0","settings":{"backend":"native","model":"anthropic/claude-sonnet-4-6","mode":"full"},"status":"completed","startedAt":1799099863728,"endedAt":1799099864011,"usage":{"input":200,"output":20,"costUsd":0.0009,"estimated":true},"spent":[{"at":1799099100000,"backend":"native","model":"anthropic/claude-sonnet-4-6","usage":{"input":200,"output":20,"costUsd":0.0009,"estimated":true}}],"calls":{"shell":1},"files":[{"path":"/STAGE/data/worktrees/project-hncbwo/race.txt","change":"added","added":1,"removed":0}],"filesTotal":{"count":1,"added":1,"removed":0},"checkpoints":{"before":"77823ecd61c6bcfe24e988dcbd150d9265598c50","after":"ebf2f03823cda46cf4fd2a01e3a7087d4ac50341","workspace":"/STAGE/data/worktrees/project-hncbwo"},"folded":1}',0);
INSERT INTO turns VALUES ('e5904d18ef4dd4c1',1,'{"number":1,"message":"e5904d18ef4dd4c1.0","settings":{"backend":"claude","mode":"full"},"status":"completed","startedAt":1799099864083,"endedAt":1799099865439,"usage":{"input":200,"output":20,"costUsd":0.0012000000000000001},"spent":[{"at":1799099100000,"backend":"claude","model":"claude-opus-5-6","usage":{"input":200,"output":20,"costUsd":0.0012000000000000001}}],"calls":{"shell":1},"files":[{"path":"/STAGE/data/worktrees/project-l7zolr/race.txt","change":"added","added":1,"removed":0}],"filesTotal":{"count":1,"added":1,"removed":0},"checkpoints":{"before":"77823ecd61c6bcfe24e988dcbd150d9265598c50","after":"ebf2f03823cda46cf4fd2a01e3a7087d4ac50341","workspace":"/STAGE/data/worktrees/project-l7zolr"},"folded":1}',0);
DELETE FROM worktrees;
INSERT INTO worktrees VALUES ('/STAGE/data/worktrees/project-hncbwo','{"branch":"reins/race-script-5oej354edrp4","base":"main","root":"/STAGE/data/worktrees/project-hncbwo","origin":"/STAGE/home/project","port":21000,"project":"ggjxthsyxseq","repository":"/STAGE/home/project","ownBranch":"reins/race-script-5oej354edrp4","start":"a6702e3880af4c05fd730db8e74f56217b2f3894","setUp":true}');
INSERT INTO worktrees VALUES ('/STAGE/data/worktrees/project-l7zolr','{"branch":"reins/race-script-5oej354edrp4-2","base":"main","root":"/STAGE/data/worktrees/project-l7zolr","origin":"/STAGE/home/project","port":21010,"project":"ggjxthsyxseq","repository":"/STAGE/home/project","ownBranch":"reins/race-script-5oej354edrp4-2","start":"a6702e3880af4c05fd730db8e74f56217b2f3894","setUp":true}');
CREATE INDEX threads_by_time ON threads (updated_at, id);
CREATE INDEX threads_by_project ON threads (project, archived, updated_at, id);
CREATE INDEX threads_prominent ON threads (updated_at) WHERE prominent AND NOT archived;
CREATE INDEX records_unsettled ON records (thread) WHERE unsettled;
CREATE INDEX items_of_turn ON items (thread, turn, seq) WHERE parent = 0;
CREATE INDEX items_unfolded ON items (thread, seq) WHERE parent = 0 AND NOT folds;
CREATE INDEX items_nested ON items (thread, parent, seq) WHERE parent != 0;
CREATE INDEX items_open ON items (thread, seq) WHERE open;
CREATE INDEX receipts_of_project ON receipts (project);
CREATE INDEX receipts_of_thread ON receipts (thread);
CREATE INDEX journal_steps ON journal (thread, position) WHERE substr(data, 1, 8) = '{"step":';
CREATE INDEX calls_of_group ON calls (call_group);
CREATE INDEX calls_of_thread ON calls (thread, item, call_group);
CREATE VIEW count_call (item, call_group, n) AS SELECT 0, 0, 0;
CREATE VIEW save_call (item, thread, project, backend, kind, outcome, title, paths) AS SELECT 0, 0, 0, 0, 0, 0, 0, 0;
CREATE VIEW item_calls AS
SELECT items.id AS item, items.thread, project,
  iif(items.data ->> '$.call.own', 'user', coalesce(
    (SELECT nullif(data ->> '$.settings.backend', '') FROM turns WHERE thread = items.thread AND number = items.turn),
    threads.data ->> '$.settings.backend')),
  coalesce(nullif(items.data ->> '$.call.kind', ''), 'other'), items.data ->> '$.call.outcome', items.data ->> '$.call.title',
  coalesce((SELECT group_concat(value, char(10)) FROM json_each(items.data, '$.call.paths')), '')
FROM items JOIN threads ON threads.id = items.thread WHERE items.kind = 'tool' AND items.data ->> '$.call.outcome' NOT NULL;
CREATE INDEX search_items_pending ON search_items (item) WHERE pending;
CREATE VIEW sum_spending AS SELECT 1 AS sign, at, project, backend, model, input, cache_read, cache_write, output, cost, estimated, unpriced FROM spending;
CREATE INDEX source_turns_of_thread ON source_turns (thread);
CREATE INDEX turns_omitted ON turns (thread, number) WHERE data ->> 'omittedAt';
CREATE INDEX shared_attachments_of_thread ON shared_attachments (thread);
CREATE INDEX rewinds_pending ON rewinds (thread) WHERE pending;
CREATE INDEX threads_by_workspace ON threads (data ->> '$.workspace');
CREATE INDEX touches_by_path ON touches (path);
CREATE UNIQUE INDEX rules_once ON rules (ifnull(project, ''), ifnull(thread, ''), action, kind, pattern, outside);
CREATE INDEX rules_of_thread ON rules (thread);
CREATE INDEX threads_waiting ON threads (id) WHERE data ->> 'status' = 'waiting' AND NOT archived;
CREATE INDEX races_of_project ON races (project);
CREATE INDEX races_running ON races (id) WHERE running;
CREATE INDEX race_threads_of_race ON race_threads (race);
CREATE INDEX deletions_unfinished ON deletions (id) WHERE unfinished;
CREATE TRIGGER project_deleted AFTER DELETE ON projects BEGIN
  DELETE FROM drafts WHERE owner = old.id;
END;
CREATE TRIGGER count_call INSTEAD OF INSERT ON count_call BEGIN
  INSERT INTO call_counts
  SELECT iif(column1, project, ''), iif(column2, kind, ''), (new.item >> 20) / 1800, backend,
    new.n * (outcome = 'ok'), new.n * (outcome = 'failed'), new.n * (outcome = 'denied'), new.n * (outcome = 'interrupted')
  FROM call_groups CROSS JOIN (VALUES (0, 0), (0, 1), (1, 0), (1, 1)) WHERE id = new.call_group AND outcome != 'running'
  ON CONFLICT DO UPDATE SET ok = ok + excluded.ok, failed = failed + excluded.failed,
    denied = denied + excluded.denied, interrupted = interrupted + excluded.interrupted;
END;
CREATE TRIGGER count_emptied AFTER UPDATE ON call_counts WHEN new.ok + new.failed + new.denied + new.interrupted = 0 BEGIN
  DELETE FROM call_counts WHERE (project, kind, slot, backend) = (new.project, new.kind, new.slot, new.backend);
END;
CREATE TRIGGER call_added AFTER INSERT ON calls BEGIN
  INSERT INTO count_call VALUES (new.item, new.call_group, 1);
END;
CREATE TRIGGER call_changed AFTER UPDATE ON calls WHEN old.call_group != new.call_group BEGIN
  INSERT INTO count_call VALUES (old.item, old.call_group, -1);
  INSERT INTO count_call VALUES (new.item, new.call_group, 1);
END;
CREATE TRIGGER call_deleted AFTER DELETE ON calls BEGIN
  INSERT INTO count_call VALUES (old.item, old.call_group, -1);
END;
CREATE TRIGGER project_calls_deleted AFTER DELETE ON projects BEGIN
  DELETE FROM call_counts WHERE project = old.id;
  DELETE FROM call_groups WHERE project = old.id;
END;
CREATE TRIGGER save_call INSTEAD OF INSERT ON save_call BEGIN
  INSERT INTO call_groups VALUES (NULL, new.project, new.backend, new.kind, new.outcome) ON CONFLICT DO NOTHING;
  INSERT INTO calls SELECT new.item, new.thread, id, new.title, new.paths FROM call_groups
  WHERE (project, backend, kind, outcome) = (new.project, new.backend, new.kind, new.outcome)
  ON CONFLICT DO UPDATE SET call_group = excluded.call_group, title = excluded.title, paths = excluded.paths;
END;
CREATE TRIGGER search_item_deleted AFTER DELETE ON search_items BEGIN
  DELETE FROM search WHERE rowid = old.item;
END;
CREATE TRIGGER spending_summed INSTEAD OF INSERT ON sum_spending BEGIN
  INSERT INTO spending_sums
  SELECT column1, new.at - new.at % column1, new.project, new.backend, new.model, new.sign, new.sign * new.input, new.sign * new.cache_read,
    new.sign * new.cache_write, new.sign * new.output, new.sign * new.cost, new.sign * new.estimated, new.sign * new.unpriced
  FROM (VALUES (900000), (900000 * 16), (900000 * 256), (900000 * 4096)) WHERE true
  ON CONFLICT DO UPDATE SET shares = shares + excluded.shares, input = input + excluded.input, cache_read = cache_read + excluded.cache_read,
    cache_write = cache_write + excluded.cache_write, output = output + excluded.output, cost = cost + excluded.cost,
    estimated = estimated + excluded.estimated, unpriced = unpriced + excluded.unpriced;
END;
CREATE TRIGGER sum_emptied AFTER UPDATE ON spending_sums WHEN new.shares = 0 BEGIN
  DELETE FROM spending_sums WHERE (span, at, project, backend, model) = (new.span, new.at, new.project, new.backend, new.model);
END;
CREATE TRIGGER spending_added AFTER INSERT ON spending BEGIN
  INSERT INTO sum_spending VALUES (1, new.at, new.project, new.backend, new.model, new.input, new.cache_read, new.cache_write, new.output, new.cost, new.estimated, new.unpriced);
END;
CREATE TRIGGER spending_removed AFTER DELETE ON spending BEGIN
  INSERT INTO sum_spending VALUES (-1, old.at, old.project, old.backend, old.model, old.input, old.cache_read, old.cache_write, old.output, old.cost, old.estimated, old.unpriced);
END;
CREATE TRIGGER spending_moved AFTER UPDATE OF project ON spending BEGIN
  INSERT INTO sum_spending VALUES (-1, old.at, old.project, old.backend, old.model, old.input, old.cache_read, old.cache_write, old.output, old.cost, old.estimated, old.unpriced);
  INSERT INTO sum_spending VALUES (1, new.at, new.project, new.backend, new.model, new.input, new.cache_read, new.cache_write, new.output, new.cost, new.estimated, new.unpriced);
END;
CREATE TRIGGER thread_deleted AFTER DELETE ON threads BEGIN
  DELETE FROM drafts WHERE owner = old.id;
END;
CREATE TRIGGER chore_added AFTER INSERT ON chore_spending BEGIN
  INSERT INTO sum_spending VALUES (1, new.at, ifnull(new.project, ''), new.backend, new.model, new.input, new.cache_read, new.cache_write, new.output, new.cost, new.estimated, new.unpriced);
END;
CREATE TRIGGER chore_removed AFTER DELETE ON chore_spending BEGIN
  INSERT INTO sum_spending VALUES (-1, old.at, ifnull(old.project, ''), old.backend, old.model, old.input, old.cache_read, old.cache_write, old.output, old.cost, old.estimated, old.unpriced);
END;
CREATE TRIGGER deletion_withdrawn AFTER INSERT ON receipts BEGIN
  UPDATE deletions SET unfinished = 0, id = '' WHERE id = new.thread AND unfinished;
END;
PRAGMA user_version = 21;
