BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE api_key (
	id TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	role TEXT NOT NULL, 
	label TEXT, 
	calibrations TEXT, 
	generated BOOLEAN NOT NULL, 
	created_at DOUBLE NOT NULL, 
	revoked_at DOUBLE, 
	CONSTRAINT api_key_pk PRIMARY KEY (id), 
	CONSTRAINT api_key_role CHECK (role IN ('admin', 'delivery')), 
	CONSTRAINT api_key_digest_uq UNIQUE (digest)
);
INSERT INTO "api_key" VALUES('key_481566cc069f81e1','1b698509f2aee75eeef5ebd335eb50fb4ad8d4eb18a018ce116c22c402dafae8','delivery',NULL,'["kept"]',0,1.79889720720077538485e+09,1.798897207225335598e+09);
CREATE TABLE assignment (
	calibration INTEGER NOT NULL, 
	examinee BIGINT NOT NULL, 
	item TEXT NOT NULL, 
	seq BIGINT NOT NULL, 
	expires DOUBLE NOT NULL, 
	CONSTRAINT assignment_pk PRIMARY KEY (examinee, calibration, item), 
	CONSTRAINT assignment_examinee_fk FOREIGN KEY(examinee, calibration) REFERENCES examinee (number, calibration) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "assignment" VALUES(1,0,'new0',9,1.7988978056166770458e+09);
INSERT INTO "assignment" VALUES(1,0,'new1',8,1.7988978056166770458e+09);
INSERT INTO "assignment" VALUES(1,1,'new0',13,1.79889780565606474879e+09);
INSERT INTO "assignment" VALUES(1,1,'new1',14,1.79889780565606474879e+09);
INSERT INTO "assignment" VALUES(1,2,'new0',19,1.79889780569617104529e+09);
INSERT INTO "assignment" VALUES(1,2,'new1',18,1.79889780569617104529e+09);
INSERT INTO "assignment" VALUES(1,3,'new0',23,1.79889780573497486118e+09);
INSERT INTO "assignment" VALUES(1,3,'new1',24,1.79889780573497486118e+09);
INSERT INTO "assignment" VALUES(1,4,'new0',31,1.79889780577206110949e+09);
INSERT INTO "assignment" VALUES(1,4,'new1',32,1.79889780577206110949e+09);
INSERT INTO "assignment" VALUES(1,5,'new0',36,1.79889780581125974657e+09);
INSERT INTO "assignment" VALUES(1,5,'new1',37,1.79889780581125974657e+09);
INSERT INTO "assignment" VALUES(1,6,'new0',41,1.7988978058497641086e+09);
INSERT INTO "assignment" VALUES(1,6,'new1',42,1.7988978058497641086e+09);
INSERT INTO "assignment" VALUES(1,7,'new0',46,1.79889780588527822499e+09);
INSERT INTO "assignment" VALUES(1,7,'new1',47,1.79889780588527822499e+09);
INSERT INTO "assignment" VALUES(1,8,'new0',51,1.79889780592058920859e+09);
INSERT INTO "assignment" VALUES(1,8,'new1',52,1.79889780592058920859e+09);
INSERT INTO "assignment" VALUES(1,9,'new0',56,1.79889780595641660685e+09);
INSERT INTO "assignment" VALUES(1,9,'new1',57,1.79889780595641660685e+09);
INSERT INTO "assignment" VALUES(1,10,'new0',61,1.79889780598564958573e+09);
INSERT INTO "assignment" VALUES(1,10,'new1',62,1.79889780598564958573e+09);
INSERT INTO "assignment" VALUES(1,11,'new0',66,1.79889780601598620415e+09);
INSERT INTO "assignment" VALUES(1,11,'new1',67,1.79889780601598620415e+09);
INSERT INTO "assignment" VALUES(1,12,'new0',71,1.79889780604109907145e+09);
INSERT INTO "assignment" VALUES(1,12,'new1',72,1.79889780604109907145e+09);
INSERT INTO "assignment" VALUES(1,13,'new0',76,1.79889780606924104683e+09);
INSERT INTO "assignment" VALUES(1,13,'new1',77,1.79889780606924104683e+09);
INSERT INTO "assignment" VALUES(1,14,'new0',83,1.79889780612219238277e+09);
INSERT INTO "assignment" VALUES(1,14,'new1',84,1.79889780612219238277e+09);
INSERT INTO "assignment" VALUES(1,15,'new0',89,1.79889780615343356133e+09);
INSERT INTO "assignment" VALUES(1,15,'new1',88,1.79889780615343356133e+09);
INSERT INTO "assignment" VALUES(1,16,'new0',93,1.79889780618574380869e+09);
INSERT INTO "assignment" VALUES(1,16,'new1',94,1.79889780618574380869e+09);
INSERT INTO "assignment" VALUES(1,17,'new0',98,1.79889780622494030006e+09);
INSERT INTO "assignment" VALUES(1,17,'new1',99,1.79889780622494030006e+09);
INSERT INTO "assignment" VALUES(1,18,'new0',104,1.79889780625621962554e+09);
INSERT INTO "assignment" VALUES(1,18,'new1',103,1.79889780625621962554e+09);
INSERT INTO "assignment" VALUES(1,19,'new0',110,1.79889780629189586632e+09);
INSERT INTO "assignment" VALUES(1,19,'new1',109,1.79889780629189586632e+09);
INSERT INTO "assignment" VALUES(1,20,'new2',128,1.79889780646591353413e+09);
INSERT INTO "assignment" VALUES(1,20,'new3',130,1.79889780647730970382e+09);
INSERT INTO "assignment" VALUES(1,21,'new2',133,1.79889780650834536553e+09);
INSERT INTO "assignment" VALUES(1,21,'new3',135,1.79889780652439951894e+09);
INSERT INTO "assignment" VALUES(1,22,'new2',138,1.7988978065541288853e+09);
INSERT INTO "assignment" VALUES(1,22,'new3',140,1.79889780656352591507e+09);
INSERT INTO "assignment" VALUES(1,23,'new2',143,1.79889780659767270086e+09);
INSERT INTO "assignment" VALUES(1,23,'new3',145,1.79889780661604547495e+09);
INSERT INTO "assignment" VALUES(1,24,'new2',148,1.79889780665634822841e+09);
INSERT INTO "assignment" VALUES(1,24,'new3',150,1.79889780666601467127e+09);
INSERT INTO "assignment" VALUES(1,25,'new2',153,1.79889780671225905416e+09);
INSERT INTO "assignment" VALUES(1,25,'new3',155,1.79889780672760939595e+09);
INSERT INTO "assignment" VALUES(1,26,'new2',158,1.79889780676613307e+09);
INSERT INTO "assignment" VALUES(1,26,'new3',160,1.79889780678290271765e+09);
INSERT INTO "assignment" VALUES(1,27,'new2',163,1.79889780681931972508e+09);
INSERT INTO "assignment" VALUES(1,27,'new3',165,1.7988978068389837742e+09);
INSERT INTO "assignment" VALUES(1,28,'new2',168,1.79889780687787747387e+09);
INSERT INTO "assignment" VALUES(1,28,'new3',170,1.79889780689764642715e+09);
INSERT INTO "assignment" VALUES(1,29,'new2',173,1.79889780694055032733e+09);
INSERT INTO "assignment" VALUES(1,29,'new3',176,1.79889780696282100677e+09);
INSERT INTO "assignment" VALUES(1,30,'new2',185,1.79889780708599162101e+09);
INSERT INTO "assignment" VALUES(1,30,'new4',183,1.79889780706172537801e+09);
INSERT INTO "assignment" VALUES(1,31,'new4',191,1.79889780717786383623e+09);
CREATE TABLE audit (
	number INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	key_id TEXT NOT NULL, 
	action TEXT NOT NULL, 
	calibration TEXT, 
	detail TEXT NOT NULL, 
	CONSTRAINT audit_pk PRIMARY KEY (number)
);
INSERT INTO "audit" VALUES(1,1.79889720553561806683e+09,'environment','create','kept','{"operational_items":30,"pretest_items":4}');
INSERT INTO "audit" VALUES(2,1.79889720638572239872e+09,'environment','approve','kept','{"items":["new0"]}');
INSERT INTO "audit" VALUES(3,1.79889720643117403987e+09,'environment','rescore','kept','{"item":"new1","reverse":true,"before":null,"responses":20}');
INSERT INTO "audit" VALUES(4,1.79889720645570516588e+09,'environment','withdraw','kept','{"items":["new1"]}');
INSERT INTO "audit" VALUES(5,1.79889720701020979875e+09,'environment','pause','kept','{"items":["new3"]}');
INSERT INTO "audit" VALUES(6,1.79889720703735756877e+09,'environment','add_items','kept','{"items":["new4","new5"]}');
INSERT INTO "audit" VALUES(7,1.79889720712584328648e+09,'environment','void','kept','{"arrivals":[30],"responses":0}');
INSERT INTO "audit" VALUES(8,1.79889720715463209159e+09,'environment','rapid_guesses','kept','{"min_response_seconds":1.0,"responses":0}');
INSERT INTO "audit" VALUES(9,1.79889720720225071903e+09,'environment','create_key',NULL,'{"id":"key_481566cc069f81e1","role":"delivery","label":null,"calibrations":["kept"]}');
INSERT INTO "audit" VALUES(10,1.79889720722633147239e+09,'environment','revoke_key',NULL,'{"id":"key_481566cc069f81e1"}');
CREATE TABLE calibration (
	number INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	settings TEXT NOT NULL, 
	request_digest TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	version BIGINT NOT NULL, 
	epoch INTEGER NOT NULL, 
	open_since BIGINT NOT NULL, 
	tally TEXT NOT NULL, 
	statuses TEXT NOT NULL, 
	phase TEXT NOT NULL, 
	CONSTRAINT calibration_pk PRIMARY KEY (number), 
	CONSTRAINT calibration_id_uq UNIQUE (id)
);
INSERT INTO "calibration" VALUES(1,'kept','{"scale":1.0,"model":"2pl","population":{"mean":0.0,"sd":1.0,"kind":"normal"},"ability_prior":{"mean":0.0,"sd":1.0},"ability_se":null,"fixed_c":null,"target_se":null,"min_responses":100,"selector":"min-variance","estimator":"mml","target_responses":20,"random_examinees":4,"update_every":10,"items_per_examinee":2,"seed":1,"assignment_seconds":600.0,"max_items_in_field":2,"content_limits":{},"max_exposure":null,"min_response_seconds":1.0,"quality_checks":true,"pause_miskeyed":true}','90a9441a78ec3c1f55deaf04467febe8bc6bbfd58afc3fd106ab0f133491bc1d',1.79889720553194499014e+09,191,1,191,'{"arrivals":32,"examinees":32,"answers":61,"clock":31.0,"assigned_since":1}','{"active":2,"queued":1,"retired":0,"approved":1,"withdrawn":1,"paused":1}','adaptive');
CREATE TABLE checkpoint (
	calibration INTEGER NOT NULL, 
	seq BIGINT NOT NULL, 
	fact TEXT NOT NULL, 
	CONSTRAINT checkpoint_pk PRIMARY KEY (calibration), 
	CONSTRAINT checkpoint_calibration_fk FOREIGN KEY(calibration) REFERENCES calibration (number)
);
INSERT INTO "checkpoint" VALUES(1,108,'{"population":{"mean":-0.09960232550489223,"sd":1.116686302123184,"examinees":20,"histogram":null,"lean":null},"prior":{"mean":[0.34596452394085087,-0.007025673116331623,-1.4],"sd":[0.3151662947155658,1.4154068988998845,0.5],"bank_mean":[0.3433163402087842,5.551115123125783e-17,-1.4],"bank_sd":[0.3150810498692336,1.4927988062234205,0.5],"bank_version":1,"fixed_a":null,"fixed_c":0.0},"drift":{"tallies":{"0":[20,0.5420057149724118,2.326899059876301,1.9002185065310955,-2.2625110509416806],"1":[20,0.49741602286566433,2.6607255999046857,2.8893030301154097,-3.901564314722312],"2":[20,-2.7772205730793575,1.1063148335486819,4.1571130535693115,-1.7529384289419907],"3":[20,-0.6027635357128596,2.3919351053738382,2.530772209265122,-1.756809441803128],"4":[20,1.5531290454173527,4.83221775399179,4.427032008837302,-5.557152954292511],"5":[20,2.203318674149684,10.115392221959763,6.952582782745758,-12.579866738179602],"6":[20,1.8494769439012615,3.488663836949625,3.1355865653339663,-2.4602042709224223],"7":[20,-1.1308421360296,6.000654760421799,5.902214909474835,-4.107067704010903],"8":[20,3.825392775715074,14.594960694294864,9.349094476117907,-6.7630891648538425],"9":[20,0.09947637224496758,3.4493051281173503,3.6009465450441187,-2.0792880717502427],"10":[20,-2.9909175154159873,5.929015892494717,6.873266897264325,-5.391125168545342],"11":[20,-7.224685744496469,10.53601958583286,10.42555007270308,-9.827586955551913],"12":[20,1.1059134313385122,3.5609400840764436,3.8382843343080673,-1.4229907421331323],"13":[20,5.113516157733793,7.46433735107245,7.1685862557045565,2.8492655591704583],"14":[20,-0.8932397846079663,5.664191479968624,10.446488858177156,0.15137500562711462],"15":[20,-3.8239888121804366,4.720775470758677,3.811422429490855,-1.8136621257559358],"16":[20,-1.470645317248464,7.119264659511873,6.823255402947645,-1.0921098864345116],"17":[20,-0.2273826165253777,6.542090297764137,9.561454780672666,1.9614420958379772],"18":[20,3.0886415264908607,2.2518320168060915,3.5379585177439115,0.9707336423878129],"19":[20,1.0947832155798094,4.013763272523242,5.924794298738838,2.483936056091349],"20":[20,5.066591282748132,4.714692636702834,7.763204984008699,4.450724519686399],"21":[20,-1.569277372859654,3.2075611834428868,3.0788511789869033,0.998031593451551],"22":[20,-0.18710613591774847,5.003983052062239,4.687053626586032,3.2828646792266003],"23":[20,-0.35523792159712314,3.4736052349627533,5.61661304738054,4.276589436755114],"24":[20,-2.039298335864766,4.220556192673609,2.5205181203069764,1.881786022159507],"25":[20,-2.274984790583332,4.419393212804189,3.398796311928229,3.7442362143038617],"26":[20,1.1790212763155608,1.039962813488843,3.675108474704701,1.7815738903198353],"27":[20,-1.2338302966988166,3.294043500485173,1.949731010810071,2.064671528612966],"28":[20,2.1479461896235876,0.8465682433636894,2.278428824547978,1.688742589621296],"29":[20,-0.3220114242889133,1.3226246376693453,2.207774512695534,3.0137168430080945]}}}');
CREATE TABLE estimate (
	calibration INTEGER NOT NULL, 
	seq BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	item TEXT NOT NULL, 
	responses INTEGER NOT NULL, 
	a DOUBLE NOT NULL, 
	b DOUBLE NOT NULL, 
	c DOUBLE NOT NULL, 
	se_a DOUBLE, 
	se_b DOUBLE NOT NULL, 
	se_c DOUBLE, 
	r_ab DOUBLE NOT NULL, 
	r_ac DOUBLE NOT NULL, 
	r_bc DOUBLE NOT NULL, 
	at_bound BOOLEAN NOT NULL, 
	doubt DOUBLE, 
	CONSTRAINT estimate_pk PRIMARY KEY (item, calibration, seq), 
	CONSTRAINT estimate_sound CHECK (responses > 0 AND se_b >= 0)
);
INSERT INTO "estimate" VALUES(1,79,1.79889720608349156383e+09,'new0',14,1.68973119978877517333e+00,-6.52828283879667153888e-02,0.0,1.02493190234224140766e+00,4.11808208066208436548e-01,NULL,-0.0788234626579876,0.0,0.0,0,NULL);
INSERT INTO "estimate" VALUES(1,116,1.7988972063636338711e+09,'new0',20,1.55096096145973061375e+00,-0.365490888858227,0.0,7.86655213058513713697e-01,3.70910745070590741612e-01,NULL,5.92868391763550425799e-02,0.0,0.0,0,NULL);
INSERT INTO "estimate" VALUES(1,175,1.79889720696282100678e+09,'new2',10,0.728053854503443,7.02524875052879083092e-01,0.0,7.9095237962380693375e-01,1.09210130917306891262e+00,NULL,-5.0103316181846835331e-01,0.0,0.0,0,8.22429453374215468919e-02);
CREATE TABLE event (
	calibration INTEGER NOT NULL, 
	seq BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	kind TEXT NOT NULL, 
	examinee BIGINT, 
	fact TEXT NOT NULL, 
	CONSTRAINT event_pk PRIMARY KEY (seq, calibration), 
	CONSTRAINT event_calibration_fk FOREIGN KEY(calibration) REFERENCES calibration (number)
);
INSERT INTO "event" VALUES(1,1,1.79889720553194499014e+09,'bank_revised',NULL,'{"items":[{"id":"op0","label":null,"content":null,"enemies":[],"a":1.0,"b":-2.5,"c":0.0,"se_a":null,"se_b":null},{"id":"op1","label":null,"content":null,"enemies":[],"a":1.5,"b":-2.3275862068965516,"c":0.0,"se_a":null,"se_b":null},{"id":"op2","label":null,"content":null,"enemies":[],"a":2.0,"b":-2.155172413793103,"c":0.0,"se_a":null,"se_b":null},{"id":"op3","label":null,"content":null,"enemies":[],"a":1.0,"b":-1.9827586206896552,"c":0.0,"se_a":null,"se_b":null},{"id":"op4","label":null,"content":null,"enemies":[],"a":1.5,"b":-1.8103448275862069,"c":0.0,"se_a":null,"se_b":null},{"id":"op5","label":null,"content":null,"enemies":[],"a":2.0,"b":-1.6379310344827585,"c":0.0,"se_a":null,"se_b":null},{"id":"op6","label":null,"content":null,"enemies":[],"a":1.0,"b":-1.4655172413793103,"c":0.0,"se_a":null,"se_b":null},{"id":"op7","label":null,"content":null,"enemies":[],"a":1.5,"b":-1.293103448275862,"c":0.0,"se_a":null,"se_b":null},{"id":"op8","label":null,"content":null,"enemies":[],"a":2.0,"b":-1.1206896551724137,"c":0.0,"se_a":null,"se_b":null},{"id":"op9","label":null,"content":null,"enemies":[],"a":1.0,"b":-0.9482758620689653,"c":0.0,"se_a":null,"se_b":null},{"id":"op10","label":null,"content":null,"enemies":[],"a":1.5,"b":-0.7758620689655171,"c":0.0,"se_a":null,"se_b":null},{"id":"op11","label":null,"content":null,"enemies":[],"a":2.0,"b":-0.603448275862069,"c":0.0,"se_a":null,"se_b":null},{"id":"op12","label":null,"content":null,"enemies":[],"a":1.0,"b":-0.43103448275862055,"c":0.0,"se_a":null,"se_b":null},{"id":"op13","label":null,"content":null,"enemies":[],"a":1.5,"b":-0.25862068965517215,"c":0.0,"se_a":null,"se_b":null},{"id":"op14","label":null,"content":null,"enemies":[],"a":2.0,"b":-0.0862068965517242,"c":0.0,"se_a":null,"se_b":null},{"id":"op15","label":null,"content":null,"enemies":[],"a":1.0,"b":0.0862068965517242,"c":0.0,"se_a":null,"se_b":null},{"id":"op16","label":null,"content":null,"enemies":[],"a":1.5,"b":0.2586206896551726,"c":0.0,"se_a":null,"se_b":null},{"id":"op17","label":null,"content":null,"enemies":[],"a":2.0,"b":0.431034482758621,"c":0.0,"se_a":null,"se_b":null},{"id":"op18","label":null,"content":null,"enemies":[],"a":1.0,"b":0.6034482758620694,"c":0.0,"se_a":null,"se_b":null},{"id":"op19","label":null,"content":null,"enemies":[],"a":1.5,"b":0.7758620689655173,"c":0.0,"se_a":null,"se_b":null},{"id":"op20","label":null,"content":null,"enemies":[],"a":2.0,"b":0.9482758620689657,"c":0.0,"se_a":null,"se_b":null},{"id":"op21","label":null,"content":null,"enemies":[],"a":1.0,"b":1.1206896551724141,"c":0.0,"se_a":null,"se_b":null},{"id":"op22","label":null,"content":null,"enemies":[],"a":1.5,"b":1.293103448275862,"c":0.0,"se_a":null,"se_b":null},{"id":"op23","label":null,"content":null,"enemies":[],"a":2.0,"b":1.4655172413793105,"c":0.0,"se_a":null,"se_b":null},{"id":"op24","label":null,"content":null,"enemies":[],"a":1.0,"b":1.637931034482759,"c":0.0,"se_a":null,"se_b":null},{"id":"op25","label":null,"content":null,"enemies":[],"a":1.5,"b":1.8103448275862073,"c":0.0,"se_a":null,"se_b":null},{"id":"op26","label":null,"content":null,"enemies":[],"a":2.0,"b":1.9827586206896557,"c":0.0,"se_a":null,"se_b":null},{"id":"op27","label":null,"content":null,"enemies":[],"a":1.0,"b":2.155172413793104,"c":0.0,"se_a":null,"se_b":null},{"id":"op28","label":null,"content":null,"enemies":[],"a":1.5,"b":2.3275862068965516,"c":0.0,"se_a":null,"se_b":null},{"id":"op29","label":null,"content":null,"enemies":[],"a":2.0,"b":2.5,"c":0.0,"se_a":null,"se_b":null}]}');
INSERT INTO "event" VALUES(1,27,1.79889720575911307327e+09,'random_phase_ended',NULL,'{}');
INSERT INTO "event" VALUES(1,28,1.79889720575911307327e+09,'fit_failed',NULL,'{"item":"new0","responses":4,"reason":"Every answer so far is right, so the difficulty has no estimate."}');
INSERT INTO "event" VALUES(1,29,1.79889720575911307327e+09,'fit_failed',NULL,'{"item":"new1","responses":4,"reason":"Every answer so far is right, so the difficulty has no estimate."}');
INSERT INTO "event" VALUES(1,81,1.79889720609602260592e+09,'fit_failed',NULL,'{"item":"new1","responses":14,"reason":"The likelihood has no finite maximum: more responses are needed."}');
INSERT INTO "event" VALUES(1,112,1.79889720630529451363e+09,'fit_failed',NULL,'{"item":"new1","responses":20,"reason":"The likelihood has no finite maximum: more responses are needed."}');
INSERT INTO "event" VALUES(1,113,1.79889720630529451363e+09,'status_changed',NULL,'{"item":"new1","status":"retired","target":20,"floor":100,"responses":20,"omitted":0,"given":20,"clock":19.0}');
INSERT INTO "event" VALUES(1,114,1.79889720630529451363e+09,'status_changed',NULL,'{"item":"new2","status":"active","target":20,"floor":100,"responses":0,"omitted":0,"given":0,"clock":19.0}');
INSERT INTO "event" VALUES(1,117,1.7988972063636338711e+09,'status_changed',NULL,'{"item":"new0","status":"retired","target":20,"floor":100,"responses":20,"omitted":0,"given":20,"clock":19.0}');
INSERT INTO "event" VALUES(1,118,1.7988972063636338711e+09,'status_changed',NULL,'{"item":"new3","status":"active","target":20,"floor":100,"responses":0,"omitted":0,"given":0,"clock":19.0}');
INSERT INTO "event" VALUES(1,119,1.79889720638555073743e+09,'bank_revised',NULL,'{"items":[{"id":"new0","label":null,"content":null,"enemies":[],"a":1.5509609614597306,"b":-0.365490888858227,"c":0.0,"se_a":0.7866552130585137,"se_b":0.37091074507059074}]}');
INSERT INTO "event" VALUES(1,120,1.79889720638555073743e+09,'status_changed',NULL,'{"item":"new0","status":"approved","target":20,"floor":100,"responses":20,"omitted":0,"given":20,"clock":19.0}');
INSERT INTO "event" VALUES(1,122,1.79889720640095639222e+09,'status_changed',NULL,'{"item":"new1","status":"retired","target":20,"floor":100,"responses":20,"omitted":0,"given":20,"clock":19.0}');
INSERT INTO "event" VALUES(1,123,1.79889720640095639222e+09,'estimate_dropped',NULL,'{"item":"new1"}');
INSERT INTO "event" VALUES(1,124,1.79889720640095639222e+09,'fit_failed',NULL,'{"item":"new1","responses":20,"reason":"The likelihood has no finite maximum: more responses are needed."}');
INSERT INTO "event" VALUES(1,125,1.79889720640095639222e+09,'flagged',NULL,'{"item":"new1","findings":[["miskeyed","Abler examinees do worse. The 8 scored right are on average 1.80 lower in ability than the 12 scored wrong (z = -3.6). The key may be reversed or name a distractor."]]}');
INSERT INTO "event" VALUES(1,126,1.79889720645564723014e+09,'status_changed',NULL,'{"item":"new1","status":"withdrawn","target":20,"floor":100,"responses":20,"omitted":0,"given":20,"clock":19.0}');
INSERT INTO "event" VALUES(1,178,1.7988972069866626263e+09,'fit_failed',NULL,'{"item":"new3","responses":10,"reason":"Every answer so far is right, so the difficulty has no estimate."}');
INSERT INTO "event" VALUES(1,179,1.79889720701011395454e+09,'status_changed',NULL,'{"item":"new3","status":"paused","target":20,"floor":100,"responses":10,"omitted":0,"given":10,"clock":29.0}');
INSERT INTO "event" VALUES(1,186,1.79889720710162687297e+09,'evidence_replaced',30,'{"examinee":30,"arrival":{"responses":null,"ability":{"theta":1.0,"se":0.3,"method":"wle"},"provisional":false,"prefetch":false,"person_id":null,"group":null,"exclude":null,"seen":null}}');
INSERT INTO "event" VALUES(1,187,1.79889720712522339822e+09,'released',30,'{"examinee":30,"item":"new2","cause":"recalled"}');
INSERT INTO "event" VALUES(1,188,1.79889720712522339822e+09,'stopped',30,'{"examinee":30,"reason":"voided"}');
INSERT INTO "event" VALUES(1,189,1.7988972071528682709e+09,'rapid_guesses_defined',NULL,'{"seconds":1.0}');
CREATE TABLE examinee (
	calibration INTEGER NOT NULL, 
	number BIGINT NOT NULL, 
	seq BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	id TEXT NOT NULL, 
	person_id TEXT, 
	bank_version INTEGER NOT NULL, 
	evidence TEXT NOT NULL, 
	CONSTRAINT examinee_pk PRIMARY KEY (number, calibration), 
	CONSTRAINT examinee_id_calibration_uq UNIQUE (id, calibration)
);
INSERT INTO "examinee" VALUES(1,0,7,1.7988972056166770458e+09,'e0',NULL,1,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":1},{"item_id":"op10","score":1},{"item_id":"op11","score":1},{"item_id":"op12","score":1},{"item_id":"op13","score":1},{"item_id":"op14","score":1},{"item_id":"op15","score":1},{"item_id":"op16","score":1},{"item_id":"op17","score":1},{"item_id":"op18","score":0},{"item_id":"op19","score":1},{"item_id":"op20","score":0},{"item_id":"op21","score":0},{"item_id":"op22","score":1},{"item_id":"op23","score":1},{"item_id":"op24","score":1},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,1,12,1.79889720565606474876e+09,'e1',NULL,1,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":1},{"item_id":"op10","score":1},{"item_id":"op11","score":1},{"item_id":"op12","score":1},{"item_id":"op13","score":1},{"item_id":"op14","score":1},{"item_id":"op15","score":1},{"item_id":"op16","score":1},{"item_id":"op17","score":1},{"item_id":"op18","score":1},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":1},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":1},{"item_id":"op25","score":1},{"item_id":"op26","score":0},{"item_id":"op27","score":1},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,2,17,1.79889720569617104529e+09,'e2',NULL,1,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":1},{"item_id":"op10","score":1},{"item_id":"op11","score":1},{"item_id":"op12","score":1},{"item_id":"op13","score":1},{"item_id":"op14","score":1},{"item_id":"op15","score":1},{"item_id":"op16","score":1},{"item_id":"op17","score":1},{"item_id":"op18","score":1},{"item_id":"op19","score":1},{"item_id":"op20","score":1},{"item_id":"op21","score":1},{"item_id":"op22","score":1},{"item_id":"op23","score":1},{"item_id":"op24","score":0},{"item_id":"op25","score":1},{"item_id":"op26","score":1},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":1}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,3,22,1.79889720573497486114e+09,'e3',NULL,1,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":0},{"item_id":"op9","score":1},{"item_id":"op10","score":1},{"item_id":"op11","score":1},{"item_id":"op12","score":0},{"item_id":"op13","score":1},{"item_id":"op14","score":1},{"item_id":"op15","score":1},{"item_id":"op16","score":1},{"item_id":"op17","score":0},{"item_id":"op18","score":0},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":1},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":1},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,4,30,1.79889720577206110949e+09,'e4',NULL,1,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":1},{"item_id":"op10","score":1},{"item_id":"op11","score":1},{"item_id":"op12","score":1},{"item_id":"op13","score":0},{"item_id":"op14","score":1},{"item_id":"op15","score":0},{"item_id":"op16","score":1},{"item_id":"op17","score":1},{"item_id":"op18","score":0},{"item_id":"op19","score":1},{"item_id":"op20","score":0},{"item_id":"op21","score":1},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":0},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,5,35,1.79889720581125974654e+09,'e5',NULL,1,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":0},{"item_id":"op5","score":0},{"item_id":"op6","score":0},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":0},{"item_id":"op10","score":1},{"item_id":"op11","score":0},{"item_id":"op12","score":1},{"item_id":"op13","score":0},{"item_id":"op14","score":0},{"item_id":"op15","score":1},{"item_id":"op16","score":0},{"item_id":"op17","score":0},{"item_id":"op18","score":0},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":0},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":0},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,6,40,1.79889720584976410869e+09,'e6',NULL,1,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":1},{"item_id":"op7","score":0},{"item_id":"op8","score":1},{"item_id":"op9","score":1},{"item_id":"op10","score":1},{"item_id":"op11","score":1},{"item_id":"op12","score":0},{"item_id":"op13","score":1},{"item_id":"op14","score":0},{"item_id":"op15","score":1},{"item_id":"op16","score":0},{"item_id":"op17","score":1},{"item_id":"op18","score":0},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":0},{"item_id":"op22","score":1},{"item_id":"op23","score":0},{"item_id":"op24","score":0},{"item_id":"op25","score":1},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,7,45,1.79889720588527822495e+09,'e7',NULL,1,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":0},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":0},{"item_id":"op7","score":1},{"item_id":"op8","score":0},{"item_id":"op9","score":1},{"item_id":"op10","score":1},{"item_id":"op11","score":1},{"item_id":"op12","score":0},{"item_id":"op13","score":1},{"item_id":"op14","score":1},{"item_id":"op15","score":1},{"item_id":"op16","score":0},{"item_id":"op17","score":1},{"item_id":"op18","score":1},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":1},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":1},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":1},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,8,50,1.7988972059205892086e+09,'e8',NULL,1,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":0},{"item_id":"op10","score":1},{"item_id":"op11","score":1},{"item_id":"op12","score":1},{"item_id":"op13","score":1},{"item_id":"op14","score":1},{"item_id":"op15","score":1},{"item_id":"op16","score":0},{"item_id":"op17","score":0},{"item_id":"op18","score":0},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":0},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":0},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,9,55,1.79889720595641660694e+09,'e9',NULL,1,'{"responses":[{"item_id":"op0","score":0},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":0},{"item_id":"op5","score":0},{"item_id":"op6","score":0},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":0},{"item_id":"op10","score":1},{"item_id":"op11","score":1},{"item_id":"op12","score":0},{"item_id":"op13","score":0},{"item_id":"op14","score":0},{"item_id":"op15","score":1},{"item_id":"op16","score":0},{"item_id":"op17","score":0},{"item_id":"op18","score":0},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":0},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":1},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,10,60,1.79889720598564958574e+09,'e10',NULL,1,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":0},{"item_id":"op9","score":1},{"item_id":"op10","score":0},{"item_id":"op11","score":0},{"item_id":"op12","score":0},{"item_id":"op13","score":0},{"item_id":"op14","score":0},{"item_id":"op15","score":1},{"item_id":"op16","score":0},{"item_id":"op17","score":0},{"item_id":"op18","score":0},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":0},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":0},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,11,65,1.79889720601598620411e+09,'e11',NULL,1,'{"responses":[{"item_id":"op0","score":0},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":0},{"item_id":"op4","score":1},{"item_id":"op5","score":0},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":0},{"item_id":"op10","score":1},{"item_id":"op11","score":0},{"item_id":"op12","score":0},{"item_id":"op13","score":0},{"item_id":"op14","score":0},{"item_id":"op15","score":0},{"item_id":"op16","score":0},{"item_id":"op17","score":0},{"item_id":"op18","score":0},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":0},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":0},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,12,70,1.79889720604109907154e+09,'e12',NULL,1,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":0},{"item_id":"op5","score":1},{"item_id":"op6","score":0},{"item_id":"op7","score":0},{"item_id":"op8","score":0},{"item_id":"op9","score":1},{"item_id":"op10","score":1},{"item_id":"op11","score":1},{"item_id":"op12","score":0},{"item_id":"op13","score":0},{"item_id":"op14","score":0},{"item_id":"op15","score":0},{"item_id":"op16","score":0},{"item_id":"op17","score":0},{"item_id":"op18","score":0},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":0},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":0},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,13,75,1.79889720606924104692e+09,'e13',NULL,1,'{"responses":[{"item_id":"op0","score":0},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":0},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":0},{"item_id":"op10","score":0},{"item_id":"op11","score":1},{"item_id":"op12","score":0},{"item_id":"op13","score":0},{"item_id":"op14","score":0},{"item_id":"op15","score":1},{"item_id":"op16","score":1},{"item_id":"op17","score":0},{"item_id":"op18","score":0},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":1},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":0},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,14,82,1.79889720612219238286e+09,'e14',NULL,1,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":1},{"item_id":"op10","score":1},{"item_id":"op11","score":1},{"item_id":"op12","score":1},{"item_id":"op13","score":0},{"item_id":"op14","score":1},{"item_id":"op15","score":1},{"item_id":"op16","score":1},{"item_id":"op17","score":1},{"item_id":"op18","score":1},{"item_id":"op19","score":1},{"item_id":"op20","score":1},{"item_id":"op21","score":1},{"item_id":"op22","score":0},{"item_id":"op23","score":1},{"item_id":"op24","score":0},{"item_id":"op25","score":1},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,15,87,1.79889720615343356134e+09,'e15',NULL,1,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":0},{"item_id":"op10","score":1},{"item_id":"op11","score":1},{"item_id":"op12","score":1},{"item_id":"op13","score":0},{"item_id":"op14","score":1},{"item_id":"op15","score":0},{"item_id":"op16","score":1},{"item_id":"op17","score":0},{"item_id":"op18","score":0},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":0},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":0},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":1},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,16,92,1.7988972061857438087e+09,'e16',NULL,1,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":0},{"item_id":"op2","score":1},{"item_id":"op3","score":0},{"item_id":"op4","score":1},{"item_id":"op5","score":0},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":0},{"item_id":"op9","score":1},{"item_id":"op10","score":0},{"item_id":"op11","score":1},{"item_id":"op12","score":1},{"item_id":"op13","score":0},{"item_id":"op14","score":0},{"item_id":"op15","score":0},{"item_id":"op16","score":0},{"item_id":"op17","score":0},{"item_id":"op18","score":0},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":0},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":0},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,17,97,1.79889720622494030002e+09,'e17',NULL,1,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":0},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":0},{"item_id":"op5","score":1},{"item_id":"op6","score":0},{"item_id":"op7","score":0},{"item_id":"op8","score":0},{"item_id":"op9","score":0},{"item_id":"op10","score":0},{"item_id":"op11","score":0},{"item_id":"op12","score":0},{"item_id":"op13","score":0},{"item_id":"op14","score":0},{"item_id":"op15","score":0},{"item_id":"op16","score":0},{"item_id":"op17","score":0},{"item_id":"op18","score":0},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":0},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":0},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,18,102,1.79889720625621962551e+09,'e18',NULL,1,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":1},{"item_id":"op10","score":1},{"item_id":"op11","score":1},{"item_id":"op12","score":1},{"item_id":"op13","score":0},{"item_id":"op14","score":1},{"item_id":"op15","score":0},{"item_id":"op16","score":0},{"item_id":"op17","score":0},{"item_id":"op18","score":0},{"item_id":"op19","score":1},{"item_id":"op20","score":0},{"item_id":"op21","score":0},{"item_id":"op22","score":1},{"item_id":"op23","score":0},{"item_id":"op24","score":1},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":1},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,19,107,1.79889720629189586642e+09,'e19',NULL,1,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":0},{"item_id":"op7","score":0},{"item_id":"op8","score":0},{"item_id":"op9","score":1},{"item_id":"op10","score":0},{"item_id":"op11","score":1},{"item_id":"op12","score":0},{"item_id":"op13","score":0},{"item_id":"op14","score":0},{"item_id":"op15","score":1},{"item_id":"op16","score":1},{"item_id":"op17","score":0},{"item_id":"op18","score":0},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":0},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":0},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"prefetch":true}');
INSERT INTO "examinee" VALUES(1,20,127,1.79889720646591353414e+09,'e20',NULL,2,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":1},{"item_id":"op10","score":1},{"item_id":"op11","score":1},{"item_id":"op12","score":1},{"item_id":"op13","score":1},{"item_id":"op14","score":1},{"item_id":"op15","score":1},{"item_id":"op16","score":1},{"item_id":"op17","score":1},{"item_id":"op18","score":0},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":0},{"item_id":"op22","score":1},{"item_id":"op23","score":0},{"item_id":"op24","score":0},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"group":"x"}');
INSERT INTO "examinee" VALUES(1,21,132,1.7988972065083453655e+09,'e21',NULL,2,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":1},{"item_id":"op10","score":1},{"item_id":"op11","score":1},{"item_id":"op12","score":1},{"item_id":"op13","score":1},{"item_id":"op14","score":1},{"item_id":"op15","score":1},{"item_id":"op16","score":1},{"item_id":"op17","score":0},{"item_id":"op18","score":0},{"item_id":"op19","score":0},{"item_id":"op20","score":1},{"item_id":"op21","score":0},{"item_id":"op22","score":1},{"item_id":"op23","score":1},{"item_id":"op24","score":1},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"group":"x"}');
INSERT INTO "examinee" VALUES(1,22,137,1.79889720655412888527e+09,'e22',NULL,2,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":0},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":1},{"item_id":"op10","score":1},{"item_id":"op11","score":1},{"item_id":"op12","score":1},{"item_id":"op13","score":0},{"item_id":"op14","score":1},{"item_id":"op15","score":0},{"item_id":"op16","score":1},{"item_id":"op17","score":1},{"item_id":"op18","score":1},{"item_id":"op19","score":1},{"item_id":"op20","score":0},{"item_id":"op21","score":1},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":1},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"group":"x"}');
INSERT INTO "examinee" VALUES(1,23,142,1.79889720659767270083e+09,'e23',NULL,2,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":1},{"item_id":"op10","score":1},{"item_id":"op11","score":1},{"item_id":"op12","score":1},{"item_id":"op13","score":1},{"item_id":"op14","score":1},{"item_id":"op15","score":1},{"item_id":"op16","score":1},{"item_id":"op17","score":1},{"item_id":"op18","score":1},{"item_id":"op19","score":1},{"item_id":"op20","score":1},{"item_id":"op21","score":1},{"item_id":"op22","score":0},{"item_id":"op23","score":1},{"item_id":"op24","score":0},{"item_id":"op25","score":0},{"item_id":"op26","score":1},{"item_id":"op27","score":1},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"group":"x"}');
INSERT INTO "examinee" VALUES(1,24,147,1.7988972066563482285e+09,'e24',NULL,2,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":0},{"item_id":"op7","score":0},{"item_id":"op8","score":1},{"item_id":"op9","score":0},{"item_id":"op10","score":1},{"item_id":"op11","score":0},{"item_id":"op12","score":0},{"item_id":"op13","score":1},{"item_id":"op14","score":1},{"item_id":"op15","score":1},{"item_id":"op16","score":0},{"item_id":"op17","score":0},{"item_id":"op18","score":0},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":1},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":0},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":1},{"item_id":"op29","score":0}],"group":"x"}');
INSERT INTO "examinee" VALUES(1,25,152,1.79889720671225905417e+09,'e25',NULL,2,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":0},{"item_id":"op5","score":1},{"item_id":"op6","score":0},{"item_id":"op7","score":1},{"item_id":"op8","score":0},{"item_id":"op9","score":0},{"item_id":"op10","score":0},{"item_id":"op11","score":0},{"item_id":"op12","score":0},{"item_id":"op13","score":1},{"item_id":"op14","score":0},{"item_id":"op15","score":0},{"item_id":"op16","score":1},{"item_id":"op17","score":0},{"item_id":"op18","score":0},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":0},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":0},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"group":"x"}');
INSERT INTO "examinee" VALUES(1,26,157,1.79889720676613307e+09,'e26',NULL,2,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":0},{"item_id":"op10","score":1},{"item_id":"op11","score":1},{"item_id":"op12","score":1},{"item_id":"op13","score":0},{"item_id":"op14","score":0},{"item_id":"op15","score":1},{"item_id":"op16","score":0},{"item_id":"op17","score":0},{"item_id":"op18","score":1},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":1},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":0},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"group":"x"}');
INSERT INTO "examinee" VALUES(1,27,162,1.79889720681931972504e+09,'e27',NULL,2,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":0},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":1},{"item_id":"op10","score":0},{"item_id":"op11","score":0},{"item_id":"op12","score":0},{"item_id":"op13","score":0},{"item_id":"op14","score":0},{"item_id":"op15","score":0},{"item_id":"op16","score":0},{"item_id":"op17","score":0},{"item_id":"op18","score":0},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":0},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":0},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"group":"x"}');
INSERT INTO "examinee" VALUES(1,28,167,1.79889720687787747384e+09,'e28',NULL,2,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":1},{"item_id":"op10","score":1},{"item_id":"op11","score":1},{"item_id":"op12","score":1},{"item_id":"op13","score":0},{"item_id":"op14","score":1},{"item_id":"op15","score":1},{"item_id":"op16","score":0},{"item_id":"op17","score":1},{"item_id":"op18","score":0},{"item_id":"op19","score":1},{"item_id":"op20","score":0},{"item_id":"op21","score":0},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":0},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"group":"x"}');
INSERT INTO "examinee" VALUES(1,29,172,1.79889720694055032729e+09,'e29',NULL,2,'{"responses":[{"item_id":"op0","score":1},{"item_id":"op1","score":1},{"item_id":"op2","score":1},{"item_id":"op3","score":1},{"item_id":"op4","score":1},{"item_id":"op5","score":1},{"item_id":"op6","score":1},{"item_id":"op7","score":1},{"item_id":"op8","score":1},{"item_id":"op9","score":0},{"item_id":"op10","score":0},{"item_id":"op11","score":0},{"item_id":"op12","score":0},{"item_id":"op13","score":0},{"item_id":"op14","score":0},{"item_id":"op15","score":0},{"item_id":"op16","score":0},{"item_id":"op17","score":0},{"item_id":"op18","score":0},{"item_id":"op19","score":0},{"item_id":"op20","score":0},{"item_id":"op21","score":0},{"item_id":"op22","score":0},{"item_id":"op23","score":0},{"item_id":"op24","score":0},{"item_id":"op25","score":0},{"item_id":"op26","score":0},{"item_id":"op27","score":0},{"item_id":"op28","score":0},{"item_id":"op29","score":0}],"group":"x"}');
INSERT INTO "examinee" VALUES(1,30,182,1.79889720706172537801e+09,'mid','p',2,'{"ability":{"theta":0.0,"se":0.3,"method":"wle"},"provisional":true,"person_id":"p"}');
INSERT INTO "examinee" VALUES(1,31,190,1.79889720717786383633e+09,'waiting',NULL,2,'{"ability":{"theta":0.0,"se":0.3,"method":"wle"}}');
CREATE TABLE item (
	calibration INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	seq BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	fact TEXT NOT NULL, 
	CONSTRAINT item_pk PRIMARY KEY (id, calibration), 
	CONSTRAINT item_calibration_fk FOREIGN KEY(calibration) REFERENCES calibration (number)
);
INSERT INTO "item" VALUES(1,'new0',3,1.79889720553194499014e+09,'{"definition":{"id":"new0","label":null,"content":null,"enemies":[],"b_guess":null},"status":"active","arrivals":0,"clock":0.0}');
INSERT INTO "item" VALUES(1,'new1',4,1.79889720553194499014e+09,'{"definition":{"id":"new1","label":null,"content":null,"enemies":[],"b_guess":null},"status":"active","arrivals":0,"clock":0.0}');
INSERT INTO "item" VALUES(1,'new2',5,1.79889720553194499014e+09,'{"definition":{"id":"new2","label":null,"content":null,"enemies":[],"b_guess":null},"status":"queued","arrivals":0,"clock":0.0}');
INSERT INTO "item" VALUES(1,'new3',6,1.79889720553194499014e+09,'{"definition":{"id":"new3","label":null,"content":null,"enemies":[],"b_guess":null},"status":"queued","arrivals":0,"clock":0.0}');
INSERT INTO "item" VALUES(1,'new4',180,1.79889720703721308703e+09,'{"definition":{"id":"new4","label":null,"content":"algebra","enemies":[],"b_guess":null},"status":"active","arrivals":30,"clock":29.0}');
INSERT INTO "item" VALUES(1,'new5',181,1.79889720703721308703e+09,'{"definition":{"id":"new5","label":null,"content":"algebra","enemies":[],"b_guess":null},"status":"queued","arrivals":30,"clock":29.0}');
CREATE TABLE response (
	calibration INTEGER NOT NULL, 
	examinee BIGINT NOT NULL, 
	item TEXT NOT NULL, 
	seq BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	score INTEGER, 
	seconds DOUBLE, 
	counted_score INTEGER, 
	CONSTRAINT response_pk PRIMARY KEY (examinee, calibration, item), 
	CONSTRAINT response_counted_score CHECK (counted_score IN (0, 1)), 
	CONSTRAINT response_score CHECK (score IN (0, 1)), 
	CONSTRAINT response_assignment_fk FOREIGN KEY(examinee, calibration, item) REFERENCES assignment (examinee, calibration, item) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "response" VALUES(1,0,'new0',11,1.79889720564439868927e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,0,'new1',10,1.79889720563230371469e+09,1,NULL,0);
INSERT INTO "response" VALUES(1,1,'new0',15,1.798897205667784214e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,1,'new1',16,1.79889720568403720848e+09,1,NULL,0);
INSERT INTO "response" VALUES(1,2,'new0',21,1.79889720572409486775e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,2,'new1',20,1.79889720571191358573e+09,1,NULL,0);
INSERT INTO "response" VALUES(1,3,'new0',25,1.79889720574800348286e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,3,'new1',26,1.79889720575911307327e+09,1,NULL,0);
INSERT INTO "response" VALUES(1,4,'new0',33,1.79889720578834462171e+09,0,NULL,0);
INSERT INTO "response" VALUES(1,4,'new1',34,1.79889720579964256289e+09,1,NULL,0);
INSERT INTO "response" VALUES(1,5,'new0',38,1.79889720582954931258e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,5,'new1',39,1.79889720583692288395e+09,0,NULL,1);
INSERT INTO "response" VALUES(1,6,'new0',43,1.79889720586123824123e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,6,'new1',44,1.7988972058699512482e+09,1,NULL,0);
INSERT INTO "response" VALUES(1,7,'new0',48,1.79889720589587807659e+09,0,NULL,0);
INSERT INTO "response" VALUES(1,7,'new1',49,1.7988972059035356045e+09,1,NULL,0);
INSERT INTO "response" VALUES(1,8,'new0',53,1.79889720593520927426e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,8,'new1',54,1.79889720594536757468e+09,1,NULL,0);
INSERT INTO "response" VALUES(1,9,'new0',58,1.79889720596532964704e+09,0,NULL,0);
INSERT INTO "response" VALUES(1,9,'new1',59,1.79889720597557353971e+09,0,NULL,1);
INSERT INTO "response" VALUES(1,10,'new0',63,1.79889720599765396118e+09,0,NULL,0);
INSERT INTO "response" VALUES(1,10,'new1',64,1.79889720600756144522e+09,0,NULL,1);
INSERT INTO "response" VALUES(1,11,'new0',68,1.7988972060280313492e+09,0,NULL,0);
INSERT INTO "response" VALUES(1,11,'new1',69,1.79889720603046751028e+09,0,NULL,1);
INSERT INTO "response" VALUES(1,12,'new0',73,1.7988972060494112968e+09,0,NULL,0);
INSERT INTO "response" VALUES(1,12,'new1',74,1.79889720606372976305e+09,0,NULL,1);
INSERT INTO "response" VALUES(1,13,'new0',78,1.79889720608349156383e+09,0,NULL,0);
INSERT INTO "response" VALUES(1,13,'new1',80,1.79889720609602260592e+09,1,NULL,0);
INSERT INTO "response" VALUES(1,14,'new0',85,1.79889720613463664051e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,14,'new1',86,1798897206.14551,1,NULL,0);
INSERT INTO "response" VALUES(1,15,'new0',91,1.79889720617297410969e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,15,'new1',90,1.79889720616796183584e+09,1,NULL,0);
INSERT INTO "response" VALUES(1,16,'new0',95,1.79889720620011162761e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,16,'new1',96,1.79889720621187663074e+09,0,NULL,1);
INSERT INTO "response" VALUES(1,17,'new0',100,1.79889720623766613009e+09,0,NULL,0);
INSERT INTO "response" VALUES(1,17,'new1',101,1.79889720624383401877e+09,0,NULL,1);
INSERT INTO "response" VALUES(1,18,'new0',106,1.79889720627955484394e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,18,'new1',105,1.79889720627180886266e+09,1,NULL,0);
INSERT INTO "response" VALUES(1,19,'new0',115,1.7988972063636338711e+09,0,NULL,0);
INSERT INTO "response" VALUES(1,19,'new1',111,1.79889720630529451363e+09,0,NULL,1);
INSERT INTO "response" VALUES(1,20,'new2',129,1.79889720647730970383e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,20,'new3',131,1.7988972064918489456e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,21,'new2',134,1.79889720652439951895e+09,0,NULL,0);
INSERT INTO "response" VALUES(1,21,'new3',136,1.79889720653971219065e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,22,'new2',139,1.79889720656352591517e+09,0,NULL,0);
INSERT INTO "response" VALUES(1,22,'new3',141,1.79889720657800889014e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,23,'new2',144,1.79889720661604547496e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,23,'new3',146,1.79889720663320565223e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,24,'new2',149,1.79889720666601467128e+09,0,NULL,0);
INSERT INTO "response" VALUES(1,24,'new3',151,1.79889720669743037226e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,25,'new2',154,1.79889720672760939591e+09,0,NULL,0);
INSERT INTO "response" VALUES(1,25,'new3',156,1.7988972067471754551e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,26,'new2',159,1.79889720678290271761e+09,0,NULL,0);
INSERT INTO "response" VALUES(1,26,'new3',161,1.79889720679588627815e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,27,'new2',164,1.79889720683898377421e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,27,'new3',166,1.79889720686348056786e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,28,'new2',169,1.79889720689764642715e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,28,'new3',171,1.79889720692506861689e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,29,'new2',174,1.79889720696282100678e+09,0,NULL,0);
INSERT INTO "response" VALUES(1,29,'new3',177,1.7988972069866626263e+09,1,NULL,1);
INSERT INTO "response" VALUES(1,30,'new4',184,1.79889720708599162098e+09,NULL,2.5,NULL);
CREATE INDEX audit_by_calibration ON audit (calibration, number);
CREATE INDEX estimate_by_seq ON estimate (calibration, seq) WHERE seq > 0;
CREATE INDEX examinee_by_person ON examinee (person_id, calibration) WHERE person_id IS NOT NULL;
CREATE INDEX examinee_by_seq ON examinee (calibration, seq) WHERE seq > 0;
CREATE INDEX assignment_by_item ON assignment (item, calibration, examinee);
CREATE INDEX assignment_by_seq ON assignment (calibration, seq) WHERE seq > 0;
CREATE INDEX event_by_examinee ON event (examinee, calibration);
CREATE INDEX event_by_seq ON event (calibration, seq) WHERE seq > 0;
CREATE INDEX item_by_seq ON item (calibration, seq) WHERE seq > 0;
CREATE INDEX response_by_item ON response (item, calibration, examinee);
CREATE INDEX response_by_seq ON response (calibration, seq) WHERE seq > 0;
COMMIT;
