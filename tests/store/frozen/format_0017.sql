BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0017');
CREATE TABLE best_lines (
	position TEXT NOT NULL, 
	moves TEXT NOT NULL, 
	length INTEGER NOT NULL, 
	proved BOOLEAN, par INTEGER, 
	PRIMARY KEY (position)
);
INSERT INTO "best_lines" VALUES('868c75733aed53cd96a5d7b245bd1f00','28x1 5ax1 45x1 27x1 72x2 57x2 56x1 85x2 3bx1 3hx1 8hx1 36x1 a3x1 13x1 12x1 5hx1 45x1 bhx1 4hx1 74x3 36x3 5hx1 1ax1 5hx1 42x4 2hx1 ahx1 15x1 35x1 38x1 16x1 21x6 83x2 23x1 82x1 63x4 68x3 42x1 6ax1',39,0,NULL);
INSERT INTO "best_lines" VALUES('52668b23bf12307b472dbbec57514fe6','4ax1 7bx1 74x1 7cx1 32x1 63x1 63x1 47x2 24x2 87x1 18x1 82x2 18x1 84x2 8hx1 1dx1 1hx1 dhx1 61x1 56x1 5dx1 8hx1 ahx1 18x2 18x1 51x1 35x2 38x1 38x1 d3x1 28x3 21x1 2hx1 56x3 25x1 2ax1 6hx1 42x5 45x1 4cx1 15x2 71x4',42,NULL,42);
CREATE TABLE "board_messages" (
	game_id BIGINT NOT NULL,
	channel_id BIGINT NOT NULL,
	message_id BIGINT NOT NULL,
	PRIMARY KEY (game_id, channel_id),
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE TABLE challenges (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	day DATE,
	deal BIGINT,
	par INTEGER,
	closes_at BIGINT NOT NULL
, settled BOOLEAN DEFAULT 0 NOT NULL, par_proved BOOLEAN, event_id BIGINT, "indexed" BOOLEAN DEFAULT 0 NOT NULL, cells INTEGER DEFAULT '4' NOT NULL, kind TEXT DEFAULT '' NOT NULL);
INSERT INTO "challenges" VALUES(1,'2031-03-04',617,38,1930482000000,0,1,NULL,1,4,'daily');
INSERT INTO "challenges" VALUES(2,NULL,1,39,1930394040000,1,NULL,NULL,1,4,'race');
INSERT INTO "challenges" VALUES(3,'2031-03-05',1,40,1930568400000,0,NULL,NULL,0,4,'daily');
CREATE TABLE credits (
	game_id BIGINT NOT NULL, 
	version INTEGER NOT NULL, 
	player_id BIGINT NOT NULL, 
	deed TEXT NOT NULL, 
	move INTEGER, 
	at BIGINT NOT NULL, 
	PRIMARY KEY (game_id, version), 
	FOREIGN KEY(game_id) REFERENCES shared_games (id) ON DELETE CASCADE, 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "credits" VALUES(1,1,1001,'moved',1,1930395605000);
INSERT INTO "credits" VALUES(1,2,1002,'lost a life',NULL,1930395609000);
INSERT INTO "credits" VALUES(1,3,1001,'took a hint',NULL,1930395630000);
INSERT INTO "credits" VALUES(3,1,1015,'moved',1,1930392000000);
CREATE TABLE entries (
	challenge_id BIGINT NOT NULL,
	player_id BIGINT NOT NULL,
	game_id BIGINT,
	moves INTEGER,
	milliseconds BIGINT,
	points INTEGER,
	place INTEGER, is_news BOOLEAN DEFAULT 0 NOT NULL, rating_change INTEGER, progress INTEGER, squares TEXT, feat TEXT,
	PRIMARY KEY (challenge_id, player_id),
	FOREIGN KEY(challenge_id) REFERENCES challenges (id) ON DELETE CASCADE,
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "entries" VALUES(1,1001,1,40,240000,98,NULL,0,NULL,NULL,'🟩🟩🟩🟩🟩🟩🟩🟩🟩🟩',NULL);
INSERT INTO "entries" VALUES(2,1001,2,42,240000,NULL,1,0,138,100,NULL,NULL);
INSERT INTO "entries" VALUES(2,1002,NULL,NULL,NULL,NULL,2,0,-73,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(1,1002,3,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(1,1004,12,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(3,1017,17,NULL,NULL,25,NULL,1,NULL,NULL,'🟦🟦🟦🟦🟦🟦🟦🟦🟦🟦',NULL);
INSERT INTO "entries" VALUES(3,1018,18,42,300000,98,NULL,1,NULL,NULL,'🟨🟩🟩🟩🟩🟩🟩🟩🟩🟩','first win');
CREATE TABLE events (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT, 
	deals INTEGER NOT NULL, 
	closes_at BIGINT NOT NULL, 
	ended BOOLEAN DEFAULT 0 NOT NULL
);
INSERT INTO "events" VALUES(1,5000,6000,7002,1,1930392000000,1);
CREATE TABLE facts (
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "facts" VALUES('key for spent tries','ff04130fbe0c69adccfb8de0890798f4c0d4d3f33a0c110305c90706138781b5');
INSERT INTO "facts" VALUES('on through','2031-03-04');
CREATE TABLE games (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	player_id BIGINT NOT NULL,
	kind TEXT NOT NULL,
	origin TEXT NOT NULL,
	status TEXT NOT NULL,
	version INTEGER NOT NULL,
	deal BIGINT,
	autoplay BOOLEAN NOT NULL,
	private BOOLEAN,
	moves INTEGER NOT NULL,
	cards_home INTEGER NOT NULL,
	assisted BOOLEAN NOT NULL,
	started_at BIGINT NOT NULL,
	finished_at BIGINT,
	start TEXT NOT NULL,
	log_format INTEGER NOT NULL,
	log TEXT NOT NULL, challenge_id BIGINT, played BOOLEAN DEFAULT 0 NOT NULL, goal INTEGER, series_index INTEGER, rating_change INTEGER, unranked BOOLEAN DEFAULT 0 NOT NULL, to_beat INTEGER, puzzle_day DATE, progress INTEGER, undelivered BOOLEAN DEFAULT 0 NOT NULL, cells INTEGER DEFAULT '4' NOT NULL, first_try BOOLEAN DEFAULT 0 NOT NULL,
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES(1,1001,'daily','bot','won',1,617,1,NULL,40,52,0,1930392000000,1930392240000,'Foundations: H-0 C-0 D-0 S-0
Freecells: - - - -
: 7D TD TH KD 4C 4S JD
: AD 7S QC 5H QS TS KS
: 5C QD 3H 9S 9C 2H KC
: 3S AC 9D 3C 9H 5D 4H
: 5S 6D 6S 8S 7C JC
: 8C 8H 8D 7H 6H 6C
: 2D AS 3D 4D 2C JH
: AH KH TC JS 2S QH',1,'240000 2ax1
240000 27x1
240000 72x2
240000 4bx1
240000 46x1
240000 42x1
240000 4cx1
240000 4dx1 47
240000 chx1
240000 47x1
240000 74x2
240000 1cx1
240000 71x1 7
240000 83x1 8
240000 83x1
240000 d8x1
240000 74x1
240000 16x2
240000 1hx1
240000 21x4
240000 2dx1
240000 c2x1
240000 82x2
240000 87x1 8
240000 27x4
240000 2cx1 246
240000 4hx1 4
240000 32x3 3
240000 a4x1
240000 38x1
240000 3ax1 366bd
240000 34x1 36
240000 54x1
240000 5hx1
240000 51x1
240000 53x1
240000 5hx1 5366c
240000 13x6
240000 12x1
240000 14x1 136663787a233424273447237
',1,1,NULL,NULL,NULL,0,NULL,NULL,NULL,0,4,0);
INSERT INTO "games" VALUES(2,1001,'race','bot','won',1,1,1,NULL,42,52,0,1930392240000,1930392480000,'Foundations: H-0 C-0 D-0 S-0
Freecells: - - - -
: JD KD 2S 4C 3S 6D 6S
: 2D KC KS 5C TD 8S 9C
: 9H 9S 9D TS 4S 8D 2H
: JC 5S QD QH TH QS 6H
: 5D AD JS 4H 8H 6C
: 7H QC AS AC 2C 3D
: 7C KH AH 4D JH 8C
: 5H 3H 3C 7S 7D TC',1,'240000 4ax1
240000 7bx1
240000 74x1
240000 7cx1 73
240000 32x1
240000 63x1
240000 63x1 636
240000 47x2
240000 24x2
240000 87x1
240000 18x1
240000 82x2
240000 18x1
240000 84x2
240000 8hx1
240000 1dx1
240000 1hx1 18
240000 dhx1
240000 61x1
240000 56x1
240000 5dx1 5
240000 8hx1
240000 ahx1
240000 18x2
240000 18x1
240000 51x1 5
240000 35x2
240000 38x1
240000 38x1
240000 d3x1
240000 28x3
240000 21x1
240000 2hx1
240000 56x3
240000 25x1
240000 2ax1 266c66
240000 6hx1
240000 42x5
240000 45x1
240000 4cx1 428288
240000 15x2
240000 71x4 7233b232815481558181c58a
',2,1,NULL,NULL,NULL,0,NULL,NULL,100,0,4,0);
INSERT INTO "games" VALUES(3,1002,'daily','bot','open',1,617,1,NULL,1,0,0,1930394280000,NULL,'Foundations: H-0 C-0 D-0 S-0
Freecells: - - - -
: 7D TD TH KD 4C 4S JD
: AD 7S QC 5H QS TS KS
: 5C QD 3H 9S 9C 2H KC
: 3S AC 9D 3C 9H 5D 4H
: 5S 6D 6S 8S 7C JC
: 8C 8H 8D 7H 6H 6C
: 2D AS 3D 4D 2C JH
: AH KH TC JS 2S QH',1,'0 2ax1
',1,1,NULL,NULL,NULL,0,NULL,NULL,NULL,0,4,0);
INSERT INTO "games" VALUES(5,1004,'casual','review','set aside',1,9,1,NULL,2,0,1,1930395600000,1930395600000,'Foundations: H-0 C-0 D-0 S-0
Freecells: - - - -
: 5C JH 4S TS 6C 9S QS
: 8S 2H 7S 3H 3S 3C JS
: 7D 8C KD QC TH KH 4D
: 2D AH JD 9D 5D KC 7H
: 6H 7C AS 4H 5S 2C
: 9H 8H AD QH TC 3D
: 6D 6S 2S 5H TD JC
: AC QD 4C KS 9C 8D',1,'0 1ax1
0 4bx1
0 hint 0
',NULL,1,NULL,NULL,NULL,0,NULL,NULL,NULL,0,4,0);
INSERT INTO "games" VALUES(6,1004,'puzzle','stock','open',0,NULL,1,NULL,0,20,0,1930395600000,NULL,'Foundations: H-6 C-5 D-4 S-5
Freecells: - TD QS -
: KH 5D TS KD QC JD
: TC 9H 8C 7D 6C
: KS QD
: 9C 8D
: KC QH JS TH 9S 8H 7C
: JH 7S 6D
: JC
: 9D 8S 7H 6S',1,'',NULL,0,3,7,NULL,0,NULL,NULL,NULL,0,4,1);
INSERT INTO "games" VALUES(7,1004,'lesson','stock','open',0,NULL,1,NULL,0,40,0,1930395600000,NULL,'Foundations: H-7 C-J D-J S-J
Freecells: - - - -
: QC 8H KH
: QS 9H
: QD TH
: JH
: QH
: KC
: KS
: KD',1,'',NULL,0,NULL,1,NULL,0,NULL,NULL,NULL,0,4,0);
INSERT INTO "games" VALUES(8,1004,'casual','import','offered',0,1,1,NULL,1,0,0,1930395600000,NULL,'Foundations: H-0 C-0 D-0 S-0
Freecells: - - - -
: JD KD 2S 4C 3S 6D 6S
: 2D KC KS 5C TD 8S 9C
: 9H 9S 9D TS 4S 8D 2H
: JC 5S QD QH TH QS 6H
: 5D AD JS 4H 8H 6C
: 7H QC AS AC 2C 3D
: 7C KH AH 4D JH 8C
: 5H 3H 3C 7S 7D TC',1,'0 3ax1
',NULL,1,NULL,NULL,NULL,0,NULL,NULL,NULL,0,4,0);
INSERT INTO "games" VALUES(9,1004,'casual','player','open',0,617,1,NULL,0,0,0,1930395600000,NULL,'Foundations: H-0 C-0 D-0 S-0
Freecells: - - - -
: 7D TD TH KD 4C 4S JD
: AD 7S QC 5H QS TS KS
: 5C QD 3H 9S 9C 2H KC
: 3S AC 9D 3C 9H 5D 4H
: 5S 6D 6S 8S 7C JC
: 8C 8H 8D 7H 6H 6C
: 2D AS 3D 4D 2C JH
: AH KH TC JS 2S QH',1,'',NULL,0,NULL,NULL,NULL,0,40,NULL,NULL,0,4,0);
INSERT INTO "games" VALUES(10,1004,'puzzle','onlooker','open',0,NULL,1,1,0,24,0,1930395600000,NULL,'Foundations: H-6 C-5 D-6 S-7
Freecells: TH KD QH 8D
: KH
: QS JD TS 9D 8C 7H
: 7C JS 9S 6C JC TD 9C 8H
: KC QC
: KS QD
:
: JH
: TC 9H 8S 7D',1,'',NULL,0,4,17,NULL,0,NULL,NULL,NULL,0,4,1);
INSERT INTO "games" VALUES(11,1004,'puzzle','calendar','open',0,NULL,1,1,0,16,0,1930395600000,NULL,'Foundations: H-6 C-3 D-A S-6
Freecells: 8D KH 9D -
: QS JD
: 2D 8C 7D
: 9S
: KS QD JS TH
: 7S 4D 4C 3D
: JH TS 9H 8S 7H 6C 5D
: KC QH JC TD 9C 8H 7C 6D 5C
: TC KD QC',1,'',NULL,0,3,585,NULL,0,NULL,'2031-03-04',NULL,0,4,1);
INSERT INTO "games" VALUES(12,1004,'daily','bot','open',0,617,1,NULL,0,0,0,1930392000000,NULL,'Foundations: H-0 C-0 D-0 S-0
Freecells: - - - -
: 7D TD TH KD 4C 4S JD
: AD 7S QC 5H QS TS KS
: 5C QD 3H 9S 9C 2H KC
: 3S AC 9D 3C 9H 5D 4H
: 5S 6D 6S 8S 7C JC
: 8C 8H 8D 7H 6H 6C
: 2D AS 3D 4D 2C JH
: AH KH TC JS 2S QH',1,'',1,0,NULL,NULL,NULL,0,NULL,NULL,NULL,1,4,0);
INSERT INTO "games" VALUES(13,1005,'casual','review','open',0,9,1,NULL,2,0,1,1930392000000,NULL,'Foundations: H-0 C-0 D-0 S-0
Freecells: - - - -
: 5C JH 4S TS 6C 9S QS
: 8S 2H 7S 3H 3S 3C JS
: 7D 8C KD QC TH KH 4D
: 2D AH JD 9D 5D KC 7H
: 6H 7C AS 4H 5S 2C
: 9H 8H AD QH TC 3D
: 6D 6S 2S 5H TD JC
: AC QD 4C KS 9C 8D',2,'0 1ax1
0 4bx1
0 hint 2cx1
',NULL,1,NULL,NULL,NULL,0,NULL,NULL,NULL,0,4,0);
INSERT INTO "games" VALUES(14,1014,'casual','player','open',0,3,1,NULL,2,4,0,1930392000000,NULL,'Foundations: H-0 C-0 D-0 S-0
Freecells: - -
: KC 7D TC 4H 6C 9S 8C
: 2D JH QH AS TD 2C 4S
: QC 9D TS JD 2S 3H 5S
: 7H JS 5D 8D 3C 4C 5C
: 6S QS 6H AC 9H AH
: 8H 8S KS 6D KD 2H
: TH 9C 7C 3D 7S JC
: 4D QD AD KH 3S 5H
Number of cells: 2',1,'0 28x1 56
0 5ax1 52
',NULL,1,NULL,NULL,NULL,0,NULL,NULL,NULL,0,2,0);
INSERT INTO "games" VALUES(15,1016,'puzzle','stock','open',0,NULL,1,NULL,0,13,0,1930392000000,NULL,'Foundations: H-A C-5 D-4 S-3
Freecells: 9D 8S - 6H
: KC QH JC TH
: 5H 3H 7C
:
: KS QD JS TD 9C 8D 7S 6D 5S 4H
: KD QS JD TC
: TS 8C 7D 6C 5D 4S
: 9S 9H 8H 7H
: 6S 2H KH QC JH',2,'',NULL,0,3,137,NULL,0,NULL,NULL,NULL,0,4,1);
INSERT INTO "games" VALUES(16,1016,'casual','player','open',1,617,1,1,0,0,0,1930392000000,NULL,'Foundations: H-0 C-0 D-0 S-0
Freecells: - - - -
: 7D TD TH KD 4C 4S JD
: AD 7S QC 5H QS TS KS
: 5C QD 3H 9S 9C 2H KC
: 3S AC 9D 3C 9H 5D 4H
: 5S 6D 6S 8S 7C JC
: 8C 8H 8D 7H 6H 6C
: 2D AS 3D 4D 2C JH
: AH KH TC JS 2S QH',2,'0 hint 2ax1
',NULL,0,NULL,NULL,NULL,0,NULL,NULL,NULL,0,4,0);
INSERT INTO "games" VALUES(17,1017,'daily','bot','won',2,1,1,NULL,42,52,1,1930478400000,1930478700000,'Foundations: H-0 C-0 D-0 S-0
Freecells: - - - -
: JD KD 2S 4C 3S 6D 6S
: 2D KC KS 5C TD 8S 9C
: 9H 9S 9D TS 4S 8D 2H
: JC 5S QD QH TH QS 6H
: 5D AD JS 4H 8H 6C
: 7H QC AS AC 2C 3D
: 7C KH AH 4D JH 8C
: 5H 3H 3C 7S 7D TC',2,'0 hint 4ax1
300000 4ax1
300000 7bx1
300000 74x1
300000 7cx1 73
300000 32x1
300000 63x1
300000 63x1 636
300000 47x2
300000 24x2
300000 87x1
300000 18x1
300000 82x2
300000 18x1
300000 84x2
300000 8hx1
300000 1dx1
300000 1hx1 18
300000 dhx1
300000 61x1
300000 56x1
300000 5dx1 5
300000 8hx1
300000 ahx1
300000 18x2
300000 18x1
300000 51x1 5
300000 35x2
300000 38x1
300000 38x1
300000 d3x1
300000 28x3
300000 21x1
300000 2hx1
300000 56x3
300000 25x1
300000 2ax1 266c66
300000 6hx1
300000 42x5
300000 45x1
300000 4cx1 428288
300000 15x2
300000 71x4 7233b232815481558181c58a
',3,1,NULL,NULL,NULL,1,NULL,NULL,NULL,0,4,0);
INSERT INTO "games" VALUES(18,1018,'daily','bot','won',2,1,1,NULL,42,52,0,1930478400000,1930478700000,'Foundations: H-0 C-0 D-0 S-0
Freecells: - - - -
: JD KD 2S 4C 3S 6D 6S
: 2D KC KS 5C TD 8S 9C
: 9H 9S 9D TS 4S 8D 2H
: JC 5S QD QH TH QS 6H
: 5D AD JS 4H 8H 6C
: 7H QC AS AC 2C 3D
: 7C KH AH 4D JH 8C
: 5H 3H 3C 7S 7D TC',2,'0 1ax1
0 undo 1
300000 4ax1
300000 7bx1
300000 74x1
300000 7cx1 73
300000 32x1
300000 63x1
300000 63x1 636
300000 47x2
300000 24x2
300000 87x1
300000 18x1
300000 82x2
300000 18x1
300000 84x2
300000 8hx1
300000 1dx1
300000 1hx1 18
300000 dhx1
300000 61x1
300000 56x1
300000 5dx1 5
300000 8hx1
300000 ahx1
300000 18x2
300000 18x1
300000 51x1 5
300000 35x2
300000 38x1
300000 38x1
300000 d3x1
300000 28x3
300000 21x1
300000 2hx1
300000 56x3
300000 25x1
300000 2ax1 266c66
300000 6hx1
300000 42x5
300000 45x1
300000 4cx1 428288
300000 15x2
300000 71x4 7233b232815481558181c58a
',3,1,NULL,NULL,NULL,0,NULL,NULL,NULL,0,4,0);
CREATE TABLE guilds (
	id BIGINT NOT NULL,
	timezone TEXT NOT NULL,
	public_channels TEXT NOT NULL,
	post_channel_id BIGINT,
	post_hour INTEGER NOT NULL,
	post_due_at BIGINT,
	posted_day DATE, post_role_id BIGINT, language TEXT, greeted BOOLEAN DEFAULT 0 NOT NULL, streak_day DATE, streak INTEGER DEFAULT '0' NOT NULL, removed_at BIGINT, has_bot BOOLEAN,
	PRIMARY KEY (id)
);
INSERT INTO "guilds" VALUES(5000,'Asia/Tokyo','6001',6000,0,1930402800000,NULL,NULL,'es',1,'2031-02-24',12,NULL,1);
INSERT INTO "guilds" VALUES(5001,'UTC','',NULL,0,NULL,NULL,NULL,NULL,1,NULL,0,NULL,1);
INSERT INTO "guilds" VALUES(5015,'Europe/Berlin','',NULL,0,NULL,NULL,NULL,NULL,1,NULL,0,1930305600000,0);
CREATE TABLE helped (
	player_id BIGINT NOT NULL, 
	position TEXT NOT NULL, 
	help TEXT NOT NULL, 
	PRIMARY KEY (player_id, position), 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "helped" VALUES(1014,'868c75733aed53cd96a5d7b245bd1f00','best line');
INSERT INTO "helped" VALUES(1016,'1f0db8e930e8a58a8b3f840c9a567da1','hint');
INSERT INTO "helped" VALUES(1017,'52668b23bf12307b472dbbec57514fe6','hint');
CREATE TABLE members (
	guild_id BIGINT NOT NULL,
	player_id BIGINT NOT NULL,
	struck BOOLEAN DEFAULT 0 NOT NULL, name TEXT, remind_since DATE,
	PRIMARY KEY (guild_id, player_id),
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "members" VALUES(5000,1001,0,NULL,'2031-03-05');
INSERT INTO "members" VALUES(5000,1002,0,NULL,'2031-03-04');
CREATE TABLE outages (
	day DATE NOT NULL, 
	PRIMARY KEY (day)
);
INSERT INTO "outages" VALUES('2031-03-01');
CREATE TABLE outbox (
	topic TEXT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	subject BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	expires_at BIGINT NOT NULL, 
	due_at BIGINT NOT NULL, 
	urgency INTEGER NOT NULL, 
	tries INTEGER NOT NULL, 
	version INTEGER NOT NULL, in_doubt_since BIGINT, 
	PRIMARY KEY (topic, guild_id, subject)
);
INSERT INTO "outbox" VALUES('daily post',5000,741506,6000,1930482000000,1930392000000,3,1,0,1930392000000);
INSERT INTO "outbox" VALUES('greeting',5001,1930392000,6002,1930478400000,1930392000000,9,0,0,NULL);
INSERT INTO "outbox" VALUES('reminder',5000,741504,6000,1930395600000,1930392000000,6,0,1,NULL);
INSERT INTO "outbox" VALUES('reminder',5000,741505,6000,1930482000000,1930467600000,6,0,1,NULL);
INSERT INTO "outbox" VALUES('reminder',5000,741506,6000,1930568400000,1930554000000,6,0,1,NULL);
INSERT INTO "outbox" VALUES('ping',5000,3707525001,6000,1930482000000,1930392000000,7,0,0,NULL);
INSERT INTO "outbox" VALUES('post progress',5000,741503,6000,1930478400000,1930392000000,9,0,0,NULL);
INSERT INTO "outbox" VALUES('post progress',5000,741505,6000,1930478400000,1930392000000,9,0,0,NULL);
CREATE TABLE players (
	id BIGINT NOT NULL,
	current_game_id BIGINT,
	theme TEXT DEFAULT 'felt' NOT NULL,
	four_colours BOOLEAN DEFAULT 0 NOT NULL,
	autoplay BOOLEAN DEFAULT 1 NOT NULL,
	private_boards BOOLEAN DEFAULT 0 NOT NULL,
	name TEXT, hidden BOOLEAN DEFAULT 0 NOT NULL, one_tap BOOLEAN DEFAULT 1 NOT NULL, owed_one_tap_tip BOOLEAN DEFAULT 0 NOT NULL, board_style TEXT DEFAULT 'picture' NOT NULL, has_won BOOLEAN DEFAULT 0 NOT NULL, banned BOOLEAN DEFAULT 0 NOT NULL, recount_at BIGINT, language TEXT, locale TEXT, seat BIGINT, highlights BOOLEAN DEFAULT 1 NOT NULL,
	PRIMARY KEY (id)
);
INSERT INTO "players" VALUES(1001,2,'felt',0,1,0,'one',0,1,0,'words',1,0,0,'de','fr',6001,0);
INSERT INTO "players" VALUES(1002,3,'felt',0,1,0,'two',0,0,1,'picture',0,0,NULL,NULL,NULL,NULL,1);
INSERT INTO "players" VALUES(1004,12,'felt',0,1,0,'four',0,1,0,'picture',0,0,NULL,NULL,NULL,NULL,1);
INSERT INTO "players" VALUES(1005,13,'felt',0,1,0,NULL,0,1,0,'picture',0,0,NULL,NULL,NULL,NULL,1);
INSERT INTO "players" VALUES(1014,14,'felt',0,1,0,NULL,0,1,0,'picture',0,0,NULL,NULL,NULL,NULL,1);
INSERT INTO "players" VALUES(1015,NULL,'felt',0,1,0,'fifteen',0,1,0,'picture',0,0,NULL,NULL,NULL,6015,1);
INSERT INTO "players" VALUES(1016,16,'felt',0,1,0,'sixteen',0,1,0,'picture',0,0,NULL,NULL,NULL,NULL,1);
INSERT INTO "players" VALUES(1017,17,'felt',0,1,0,'seventeen',0,1,0,'picture',1,0,NULL,NULL,NULL,NULL,1);
INSERT INTO "players" VALUES(1018,18,'felt',0,1,0,'eighteen',0,1,0,'picture',1,0,NULL,NULL,NULL,NULL,1);
CREATE TABLE posts (
	guild_id BIGINT NOT NULL, 
	day DATE NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT NOT NULL, first_open DATE DEFAULT '2000-01-01' NOT NULL, is_text BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (guild_id, day)
);
INSERT INTO "posts" VALUES(5000,'2031-03-04',6000,7001,'2031-03-03',0);
INSERT INTO "posts" VALUES(5000,'2031-03-02',6000,6999,'2031-03-03',0);
CREATE TABLE races (
	id BIGINT NOT NULL,
	stage TEXT NOT NULL,
	guild_id BIGINT NOT NULL,
	channel_id BIGINT NOT NULL,
	message_id BIGINT,
	host_id BIGINT,
	minutes INTEGER NOT NULL,
	starts_at BIGINT,
	rematch_of BIGINT,
	watched BOOLEAN NOT NULL, forfeits INTEGER DEFAULT '0' NOT NULL, win_announced BOOLEAN DEFAULT 0 NOT NULL,
	PRIMARY KEY (id),
	FOREIGN KEY(id) REFERENCES challenges (id) ON DELETE CASCADE,
	FOREIGN KEY(host_id) REFERENCES players (id) ON DELETE SET NULL
);
INSERT INTO "races" VALUES(2,'finished',5000,6000,NULL,1001,30,1930392240000,NULL,1,0,0);
CREATE TABLE ratings (
	player_id BIGINT NOT NULL,
	mu DOUBLE NOT NULL,
	sigma DOUBLE NOT NULL,
	PRIMARY KEY (player_id),
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "ratings" VALUES(1001,2.76353894931404973087e+01,8.06590141354368);
INSERT INTO "ratings" VALUES(1002,2.23646105068595026912e+01,8.06590141354368);
CREATE TABLE reminders (
	guild_id BIGINT NOT NULL, 
	day DATE NOT NULL, 
	player_id BIGINT NOT NULL, 
	part INTEGER, late_at BIGINT, 
	PRIMARY KEY (guild_id, day, player_id), 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "reminders" VALUES(5000,'2031-03-05',1001,NULL,NULL);
INSERT INTO "reminders" VALUES(5000,'2031-03-04',1002,1,NULL);
CREATE TABLE "shared_games" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	version INTEGER NOT NULL, 
	guild_id BIGINT, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT, 
	language TEXT, 
	deal BIGINT NOT NULL, 
	started_at BIGINT NOT NULL, 
	streak_before INTEGER NOT NULL, 
	best_before INTEGER NOT NULL, 
	log_format INTEGER NOT NULL, 
	log TEXT NOT NULL, 
	lives INTEGER NOT NULL, 
	latest TEXT NOT NULL, 
	latest_at BIGINT NOT NULL, 
	moved_at BIGINT, 
	winnable_after INTEGER NOT NULL, 
	dead_ends TEXT NOT NULL, 
	paid_hint TEXT, 
	cells INTEGER DEFAULT '4' NOT NULL, 
	dm_of BIGINT, 
	owed TEXT, 
	token TEXT, 
	CONSTRAINT shared_games_dm_of_fkey FOREIGN KEY(dm_of) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "shared_games" VALUES(1,3,5000,6001,7002,NULL,617,1930395600000,2,5,1,'5000 2ax1
9000 3bx1
9000 undo 1
',1,'took a hint',1930395630000,NULL,1,'Foundations: H-0 C-0 D-0 S-0
Freecells: KS KC - -
: 7D TD TH KD 4C 4S JD
: AD 7S QC 5H QS TS
: 5C QD 3H 9S 9C 2H
: 3S AC 9D 3C 9H 5D 4H
: 5S 6D 6S 8S 7C JC
: 8C 8H 8D 7H 6H 6C
: 2D AS 3D 4D 2C JH
: AH KH TC JS 2S QH','27x1',4,NULL,NULL,NULL);
INSERT INTO "shared_games" VALUES(2,0,NULL,6014,NULL,'en',617,1930392000000,6,6,1,'',3,'dealt',1930392000000,NULL,0,'',NULL,3,NULL,NULL,NULL);
INSERT INTO "shared_games" VALUES(3,1,NULL,6015,7015,'en',617,1930391995000,0,0,1,'5000 3ax1
',3,'moved',1930392000000,1930392000000,0,'',NULL,4,1015,'ruling','expired');
CREATE TABLE shares (
	game_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	PRIMARY KEY (game_id, channel_id), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "shares" VALUES(1,6000);
CREATE TABLE spent_tries (
	mark TEXT NOT NULL, 
	closes_at BIGINT NOT NULL, 
	PRIMARY KEY (mark)
);
INSERT INTO "spent_tries" VALUES('30ada30e40f11651718df999d828e53ec3ff74c4b3885a695fe257aeafcfbdee',1930482000000);
CREATE TABLE standings (
	player_id BIGINT NOT NULL,
	leaderboard TEXT NOT NULL,
	score BIGINT NOT NULL,
	tiebreak BIGINT NOT NULL,
	last_day DATE,
	PRIMARY KEY (player_id, leaderboard),
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "standings" VALUES(1001,'streaks',1,1,'2031-03-04');
INSERT INTO "standings" VALUES(1001,'week 2031-03-03',98,-240000,NULL);
INSERT INTO "standings" VALUES(1001,'month 2031-03',98,-240000,NULL);
INSERT INTO "standings" VALUES(1001,'wins',2,-1930392480000,NULL);
INSERT INTO "standings" VALUES(1001,'races',1138,0,NULL);
INSERT INTO "standings" VALUES(1002,'races',927,0,NULL);
INSERT INTO "standings" VALUES(1017,'streaks',1,1,'2031-03-05');
INSERT INTO "standings" VALUES(1017,'week 2031-03-03',25,-86400000,NULL);
INSERT INTO "standings" VALUES(1017,'month 2031-03',25,-86400000,NULL);
INSERT INTO "standings" VALUES(1018,'streaks',1,1,'2031-03-05');
INSERT INTO "standings" VALUES(1018,'week 2031-03-03',98,-300000,NULL);
INSERT INTO "standings" VALUES(1018,'month 2031-03',98,-300000,NULL);
INSERT INTO "standings" VALUES(1018,'wins',1,-1930478700000,NULL);
CREATE TABLE telltales (
	cards TEXT NOT NULL, 
	challenge_id BIGINT NOT NULL, 
	PRIMARY KEY (cards, challenge_id), 
	FOREIGN KEY(challenge_id) REFERENCES challenges (id) ON DELETE CASCADE
);
INSERT INTO "telltales" VALUES('5a1abc4b',2);
INSERT INTO "telltales" VALUES('cacbabcc',2);
INSERT INTO "telltales" VALUES('ba4c8c6b',2);
INSERT INTO "telltales" VALUES('ba5bcccd',2);
INSERT INTO "telltales" VALUES('ba5bcc',2);
INSERT INTO "telltales" VALUES('4a3b6c6b',2);
INSERT INTO "telltales" VALUES('da1a4bba',2);
INSERT INTO "telltales" VALUES('5a3a3c7d',2);
INSERT INTO "telltales" VALUES('7acc1d',2);
INSERT INTO "telltales" VALUES('5a1abc',2);
INSERT INTO "telltales" VALUES('da5bac8a',2);
INSERT INTO "telltales" VALUES('1a1b2b3c',2);
INSERT INTO "telltales" VALUES('2a4b3a6c',2);
INSERT INTO "telltales" VALUES('9aac4c8a',2);
INSERT INTO "telltales" VALUES('7adc1c4d',2);
INSERT INTO "telltales" VALUES('da2c4d3c',2);
INSERT INTO "telltales" VALUES('1abc4b8b',2);
INSERT INTO "telltales" VALUES('1a4bba8c',2);
INSERT INTO "telltales" VALUES('9a9c9b',2);
INSERT INTO "telltales" VALUES('bada2c',2);
INSERT INTO "telltales" VALUES('7adc1c',2);
INSERT INTO "telltales" VALUES('2adcdd',2);
INSERT INTO "telltales" VALUES('2adcdd5c',2);
INSERT INTO "telltales" VALUES('3a3c7d7b',2);
INSERT INTO "telltales" VALUES('caaacc6a',2);
INSERT INTO "telltales" VALUES('7acc1d1c',2);
INSERT INTO "telltales" VALUES('5acccdad',2);
INSERT INTO "telltales" VALUES('9a9c9bac',2);
INSERT INTO "telltales" VALUES('9a9caa4a',2);
INSERT INTO "telltales" VALUES('ca1b1a2a',2);
INSERT INTO "telltales" VALUES('5aac8b9a',2);
INSERT INTO "telltales" VALUES('5a3a3c',2);
INSERT INTO "telltales" VALUES('aa4a8c2d',2);
INSERT INTO "telltales" VALUES('bada2c4d',2);
INSERT INTO "telltales" VALUES('3a7b7caa',2);
INSERT INTO "telltales" VALUES('dadb5aac',2);
INSERT INTO "telltales" VALUES('1a9c3a9d',1);
INSERT INTO "telltales" VALUES('5a6c6a8a',1);
INSERT INTO "telltales" VALUES('1a3c4c2b',1);
INSERT INTO "telltales" VALUES('7aaaab',1);
INSERT INTO "telltales" VALUES('1a7ccd5b',1);
INSERT INTO "telltales" VALUES('daacbd2d',1);
INSERT INTO "telltales" VALUES('aaabda4c',1);
INSERT INTO "telltales" VALUES('7acb5cca',1);
INSERT INTO "telltales" VALUES('8a8b7a6a',1);
INSERT INTO "telltales" VALUES('9a3c9b5a',1);
INSERT INTO "telltales" VALUES('5acc3d',1);
INSERT INTO "telltales" VALUES('3a1b9c',1);
INSERT INTO "telltales" VALUES('5accacdc',1);
INSERT INTO "telltales" VALUES('1adaacbd',1);
INSERT INTO "telltales" VALUES('3a9c5d4c',1);
INSERT INTO "telltales" VALUES('2a1c3a',1);
INSERT INTO "telltales" VALUES('aadb4c4d',1);
INSERT INTO "telltales" VALUES('8a7b6b6c',1);
INSERT INTO "telltales" VALUES('ca5ccbab',1);
INSERT INTO "telltales" VALUES('6a8a7bbb',1);
INSERT INTO "telltales" VALUES('8a8c8d7c',1);
INSERT INTO "telltales" VALUES('8a8c8d',1);
INSERT INTO "telltales" VALUES('1a7ccd',1);
INSERT INTO "telltales" VALUES('5a6c6a',1);
INSERT INTO "telltales" VALUES('da4c4dba',1);
INSERT INTO "telltales" VALUES('5acc3d9b',1);
INSERT INTO "telltales" VALUES('6a6c8c7d',1);
INSERT INTO "telltales" VALUES('3a1b9c3b',1);
INSERT INTO "telltales" VALUES('3a4a2cbb',1);
INSERT INTO "telltales" VALUES('2a1c3a4a',1);
INSERT INTO "telltales" VALUES('1adaac',1);
INSERT INTO "telltales" VALUES('3a9c9d2a',1);
INSERT INTO "telltales" VALUES('ca3b9c9d',1);
INSERT INTO "telltales" VALUES('aabb2bcc',1);
INSERT INTO "telltales" VALUES('9a9b2cdb',1);
INSERT INTO "telltales" VALUES('7aaaabda',1);
CREATE TABLE titles (
	player_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	leaderboard TEXT NOT NULL, 
	PRIMARY KEY (player_id, guild_id, leaderboard), 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "titles" VALUES(1001,5000,'week 2031-02-24');
CREATE INDEX games_by_player ON games (player_id, kind, id);
CREATE UNIQUE INDEX one_open_casual_game ON games (player_id) WHERE kind = 'casual' AND status = 'open';
CREATE UNIQUE INDEX one_daily_a_day ON challenges (day);
CREATE INDEX challenges_by_close ON challenges (closes_at);
CREATE INDEX entries_by_moves ON entries (challenge_id, moves, milliseconds, player_id);
CREATE INDEX entries_by_time ON entries (challenge_id, milliseconds, moves, player_id);
CREATE INDEX entries_by_player ON entries (player_id, challenge_id);
CREATE INDEX races_to_watch ON races (watched);
CREATE INDEX standings_in_order ON standings (leaderboard, score, tiebreak, player_id, last_day);
CREATE INDEX guilds_by_post ON guilds (post_due_at);
CREATE INDEX members_by_player ON members (player_id);
CREATE INDEX outbox_in_order ON outbox (urgency, due_at);
CREATE INDEX players_to_recount ON players (recount_at);
CREATE INDEX wins_by_deal ON games (deal, moves) WHERE status = 'won';
CREATE INDEX entries_with_news ON entries (is_news);
CREATE INDEX challenges_by_event ON challenges (event_id);
CREATE INDEX events_by_server ON events (guild_id, id);
CREATE UNIQUE INDEX one_event_at_a_time ON events (guild_id) WHERE NOT ended;
CREATE INDEX offers_by_age ON games (started_at) WHERE status = 'offered';
CREATE INDEX credits_by_player ON credits (player_id);
CREATE INDEX daily_puzzles ON games (puzzle_day, player_id) WHERE puzzle_day IS NOT NULL;
CREATE INDEX challenges_to_index ON challenges ("indexed", closes_at);
CREATE INDEX challenges_by_deal ON challenges (deal, closes_at);
CREATE INDEX telltales_by_challenge ON telltales (challenge_id);
CREATE INDEX posts_by_close ON posts (first_open);
CREATE INDEX reminders_by_player ON reminders (player_id);
CREATE UNIQUE INDEX one_shared_game_a_channel ON shared_games (channel_id);
CREATE INDEX shared_games_by_dm ON shared_games (dm_of);
CREATE INDEX shared_games_owed ON shared_games (owed);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('challenges',3);
INSERT INTO "sqlite_sequence" VALUES('games',18);
INSERT INTO "sqlite_sequence" VALUES('events',1);
INSERT INTO "sqlite_sequence" VALUES('shared_games',3);
COMMIT;
