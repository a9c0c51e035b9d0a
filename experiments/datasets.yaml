# The data sets of the experiments. None is kept here: each is found under
# REWEAVE_DATA or downloaded, and then checked against its hash.

dolphins:
  file: dolphins.gml
  urls: ["https://raw.githubusercontent.com/qinyuenlp/CommunityDetection/8bc22634570438922e3660f147bf9069ff6ffb6d/data/dolphins.gml"]
  sha256: 58ce901a69d090fbbc205f49878576ff138fc64036bad0a259cb1c2ddeb36325
  credit: D. Lusseau et al. 2003; GML by M. E. J. Newman
  terms: not stated

word:
  file: adjnoun.gml
  urls: ["https://raw.githubusercontent.com/happylixue/small-scale-graph-node-influence/41fce3d16c244a6d2b0faf1bf98f46967d34ea87/data/adjnoun.gml"]
  sha256: 5828508f5fa2f20c84991f3b5935121a0629140c58b514a40f951ed331764124
  credit: M. E. J. Newman 2006
  terms: not stated

jazz:
  file: jazz.net
  urls: ["https://raw.githubusercontent.com/Joshua1227/SMA-Assignement-1/fc0dd594a4b40b26e330aed2dc15cb5d312148bf/jazz.net"]
  sha256: 7f20c46801c2f6e500d008ca8b43c8a45cfac8c6258d3fa0d5cdb55334bef2e3
  credit: P. Gleiser and L. Danon 2003
  terms: not stated

usair:
  file: usair97.net
  urls: ["https://raw.githubusercontent.com/bavla/Nets/7ec138b740b86f4455687eabfc51ba949b5346cf/data/Pajek/mix/USAir97.net"]
  sha256: 1bba9ac716f00e4ed5ca11ba0693b30d6c766acfc41d23e284f413dcde0b2a0b
  credit: V. Batagelj and A. Mrvar 2006 (Pajek data sets; 1997 US air routes)
  terms: "Pajek data sets: CC BY-NC-SA 2.5 unless the source of the data set says otherwise"

netsci:
  file: netscience.gml
  urls: ["https://raw.githubusercontent.com/qinyuenlp/CommunityDetection/8bc22634570438922e3660f147bf9069ff6ffb6d/data/netscience.gml"]
  sha256: ede685c5746201f51cf0c00b3c5927b1d8803555956e75dc97f973e5ba995708
  credit: M. E. J. Newman 2006
  terms: not stated

email:
  file: email.txt
  urls: ["https://raw.githubusercontent.com/GWSoftwareTools/VertexCover/68a29cb235f4e79cb58e133ce4ad47501b19528e/data/out.arenas-email"]
  sha256: 06d42e7e67e70bf32d2f63b1d066738fa769097531fdae742eb32c71d8edfec5
  credit: R. Guimera, L. Danon, A. Diaz-Guilera, F. Giralt, A. Arenas 2003
  terms: not stated

ppi:
  file: ppi-yeast.txt
  urls: ["https://raw.githubusercontent.com/muhanzhang/SEAL/ca1f019a15fb0c21796042165b4e6bee73981dd3/MATLAB/data/raw_data/Yeast.txt"]
  sha256: a4c68da26c7692535735d1fdd5557550ce11ce11cb71afa00448111b8bc51b5d
  credit: C. von Mering et al. 2002
  terms: not stated

tap-stand-in:
  file: tap-gavin2006-standin.txt
  urls: ["https://raw.githubusercontent.com/Cecca/ugraph/c80f784ce4b8b2eef3b2406eeb8b75f4c6ac687a/Reproducibility/Data/proteins/gavin2006_socioaffinities_rescaled.txt"]
  sha256: b5c62d172becc462d266f22730197f1a0276dc7a7c5a1de8955eb8dbf643faf9
  credit: A.-C. Gavin et al. 2006; rescaled edition by T. Nepusz, H. Yu, A. Paccanaro 2012
  terms: not stated

prisoners:
  file: prison.net
  urls: ["https://raw.githubusercontent.com/bavla/Nets/7ec138b740b86f4455687eabfc51ba949b5346cf/data/Pajek/soc/Clas/Prison.net"]
  sha256: 702f5c0ea3f46c6c86544c2c817d5b4acfa0f5caddafcd23aec0b59ec0d146b0
  credit: J. Gagnon (collected in the 1950s); D. MacRae 1960
  terms: "Pajek data sets: CC BY-NC-SA 2.5 unless the source of the data set says otherwise"

st-marks:
  file: stmarks.paj
  urls: ["https://raw.githubusercontent.com/bavla/Nets/7ec138b740b86f4455687eabfc51ba949b5346cf/data/Pajek/bio/FoodWeb/StMarks.paj"]
  sha256: 889ec1386ad9cc6f1d913aa18f187beadad03849e928589397b06f89e461a8ab
  credit: D. Baird, J. Luczkovich, R. R. Christian 1998
  terms: "Pajek data sets: CC BY-NC-SA 2.5 unless the source of the data set says otherwise"

neural:
  file: celegansneural.gml
  urls: ["https://raw.githubusercontent.com/igraph/igraph/e8e03b245424a13352ea304e4173385373ecdc9d/examples/simple/celegansneural.gml"]
  sha256: bd26151dbdf6cca2f947883b493f8867d5be7dad4b1a2c358954d32ad7083eba
  credit: J. G. White et al. 1986; D. J. Watts and S. H. Strogatz 1998; GML by M. E. J. Newman
  terms: not stated

metabolic:
  file: celegans-metabolic.net
  urls: ["https://raw.githubusercontent.com/eburas77/Research/4fc36c2ce839d8e1a59ee25b2a0bb295517ba2a8/celegans_metabolic.net"]
  sha256: 78aec65790c862a062bf048aefc0b733774f9dae2238e7d8c37c2b547ff01663
  credit: J. Duch and A. Arenas 2005, from H. Jeong et al. 2000
  terms: not stated

blogs:
  file: polblogs.gml
  urls: ["https://raw.githubusercontent.com/gephi/gephi-toolkit-demos/73507a7f7110e6584201fde34c7a1ac5a344cc9a/src/main/resources/org/gephi/toolkit/demos/polblogs.gml"]
  sha256: bd83e3dd2397a57d2252cc212524c21fee6708663136898d4ace523224bdc632
  credit: L. A. Adamic and N. Glance 2005
  terms: not stated

cond-mat:
  file: condmat-two-mode.txt
  urls: ["https://raw.githubusercontent.com/Sai-Puneeth/Ford_Fulkersen/dc311794f7d071ebe19c990d540dca652f4b5d97/data/Newman-Cond_mat_95-99-two_mode.txt"]
  sha256: 8a9cfe92722aa4244e77da44193ee0a85a40edde4500c926cb72fcdbcc6fab81
  credit: M. E. J. Newman 2001; two-mode edition by T. Opsahl
  terms: not stated

davis:
  file: davis.paj
  urls: ["https://raw.githubusercontent.com/bavla/Nets/7ec138b740b86f4455687eabfc51ba949b5346cf/data/Pajek/nets/Davis.paj"]
  sha256: 91b3b68a04a92ef15b5c3ceb26cd81a1b2a501abdf7e68d030323535aad210b3
  credit: A. Davis, B. B. Gardner, M. R. Gardner 1941
  terms: "Pajek data sets: CC BY-NC-SA 2.5 unless the source of the data set says otherwise"

disease-genes:
  file: disease-genes.csv
  urls: ["https://raw.githubusercontent.com/chatox/networks-science-course/f2959953a8961c0664bd0303db660d1b3ddbe6cd/practicum/data/disease-genes.csv"]
  sha256: 305b0f844d6ac40186f1c2ee62a5f9e66816c49a3babe8e0b01139b8ba5bc56f
  credit: K.-I. Goh, M. E. Cusick, D. Valle, B. Childs, M. Vidal, A.-L. Barabasi 2007 (Supporting Table 1)
  terms: "not stated for the data (hosting repository: CC BY 4.0)"

forum:
  file: out.opsahl-ucforum
  urls: ["https://raw.githubusercontent.com/whxhx/Link-Prediction-Methods/5b2d663894ff0ccfe98fa06f3c365abb3512c245/datasets/original%20data/interaction/uc%20irvine/out.opsahl-ucforum"]
  sha256: 3fa5c4fa8071ed6821df31ee8d91b6bb40406c1d9ed49d4e5ca400f3aff86d48
  credit: T. Opsahl 2013; KONECT edition by J. Kunegis
  terms: "KONECT README (older releases): CC BY-SA 2.0 Germany"

christianity-cascades:
  file: christianity-cascades.txt
  urls: ["https://raw.githubusercontent.com/slingling/MS-HGAT/825b5c250da1f5c135284e2a59438499991f433c/data/christianity/cascades.txt"]
  sha256: 2ae5b168de05b154724612363ba7ddbc9e778a87635dd424cfedace47dee7126
  credit: Stack Exchange users; compiled by A. Sankar, X. Zhang, A. Krishnan, J. Han 2020; this edition L. Sun et al. 2022 (MS-HGAT)
  terms: not stated

christianity-links:
  file: christianity-edges.txt
  urls: ["https://raw.githubusercontent.com/slingling/MS-HGAT/825b5c250da1f5c135284e2a59438499991f433c/data/christianity/edges.txt"]
  sha256: 49f37d25ea925efc496ee321ab3d07220bf3405bc73bd16b762ddc9a54ebb58e
  credit: Stack Exchange users; compiled by A. Sankar, X. Zhang, A. Krishnan, J. Han 2020; this edition L. Sun et al. 2022 (MS-HGAT)
  terms: not stated

twitter-cascades:
  file: twitter-cascades.txt
  urls: ["https://raw.githubusercontent.com/albertyang33/FOREST/637c7480db98944a7b79395e49ad144f8eed4dba/data/twitter/cascade.txt"]
  sha256: 55fac11725b60bd2b0adb408c7f4fe8ad725db2b972d625ffa2854001df638c7
  credit: N. O. Hodas and K. Lerman 2014; this edition C. Yang et al. 2019 (FOREST)
  terms: not stated

memetracker-cascades:
  file: memetracker-cascades.txt
  urls: ["https://raw.githubusercontent.com/albertyang33/FOREST/637c7480db98944a7b79395e49ad144f8eed4dba/data/memetracker/cascade.txt"]
  sha256: 0e25d5ba0569bcb895b065ee706494d618056a48f3e362378fa511a7db441587
  credit: J. Leskovec, L. Backstrom, J. Kleinberg 2009; this edition C. Yang et al. 2019 (FOREST)
  terms: not stated

# We know of no public copy of these three. Each is an edge list, one link a line.

e-coli:
  file: ecoli.txt
  credit: The E. coli metabolic network that Liao and Zeng used (230 nodes, 695 links)
  optional: true

tap:
  file: tap.txt
  credit: The yeast TAP network that Liao and Zeng used (1373 nodes, 6833 links)
  optional: true

cigars:
  file: cigars.txt
  credit: M. Zanker et al., the preferences of a Swiss cigar shop's users (535 users in column 1, 141 items in column 2)
  optional: true

football:
  file: football.gml
  urls: ["https://raw.githubusercontent.com/vlivashkin/community-graphs/e282fe406e8b0c7b09a1d0c59af95632b8757b31/gml_connected_subgraphs/football.gml"]
  sha256: f5f39481a0d66c029375bd79a7123ffbd17a7e61eb00bc6a2d159a134d3f331f
  credit: M. Girvan, M. E. J. Newman 2002; this edition V. Ivashkin, P. Chebotarev
  terms: not stated

polbooks:
  file: polbooks.gml
  urls: ["https://raw.githubusercontent.com/vlivashkin/community-graphs/e282fe406e8b0c7b09a1d0c59af95632b8757b31/gml_connected_subgraphs/polbooks.gml"]
  sha256: cab19bf3569c4df4076813f31febbc0cfe862349abdac7642eba83e285619551
  credit: V. Krebs; this edition V. Ivashkin, P. Chebotarev
  terms: not stated

eu-core:
  file: eu-core.gml
  urls: ["https://raw.githubusercontent.com/vlivashkin/community-graphs/e282fe406e8b0c7b09a1d0c59af95632b8757b31/gml_connected_subgraphs/eu-core.gml"]
  sha256: 5fc8168ac2fbf99847635e15788fba9df2f45cc370abab876c7d1a1fb927233d
  credit: J. Leskovec, J. Kleinberg, C. Faloutsos 2007; this edition V. Ivashkin, P. Chebotarev
  terms: not stated

eurosis:
  file: eurosis.gml
  urls: ["https://raw.githubusercontent.com/vlivashkin/community-graphs/e282fe406e8b0c7b09a1d0c59af95632b8757b31/gml_connected_subgraphs/eurosis.gml"]
  sha256: 6b1adfac02857c06adefadaa7827496430f8b47cf423a5d24248061aa6905bee
  credit: EuroSiS web mapping study; this edition V. Ivashkin, P. Chebotarev
  terms: not stated

cora:
  file: cora.gml
  urls: ["https://raw.githubusercontent.com/vlivashkin/community-graphs/e282fe406e8b0c7b09a1d0c59af95632b8757b31/gml_connected_subgraphs/cora/cora.gml"]
  sha256: 71d6a5282573e1229048c2cb3e30d1947430c88a3f7beaa48a68de77ccadfbeb
  credit: P. Sen et al. 2008; this edition V. Ivashkin, P. Chebotarev
  terms: not stated

citeseer:
  file: citeseer.gml
  urls: ["https://raw.githubusercontent.com/vlivashkin/community-graphs/e282fe406e8b0c7b09a1d0c59af95632b8757b31/gml_connected_subgraphs/citeseer.gml"]
  sha256: a94d217acdb12681b7620b4b3746b90f404444010f9adb51e7130c4fa7f912b2
  credit: K. Bollacker, S. Lawrence, C. L. Giles 1998; this edition V. Ivashkin, P. Chebotarev
  terms: not stated

school:
  file: school.gml
  urls: ["https://raw.githubusercontent.com/vlivashkin/community-graphs/e282fe406e8b0c7b09a1d0c59af95632b8757b31/gml_connected_subgraphs/sp_school/sp_school_day_1.gml"]
  sha256: db641fd1d7e14adc1b072fa2f8b0fd4e9610bcc7bd30595be40a2aae979b7d9b
  credit: J. Stehlé et al. 2011 (SocioPatterns); this edition V. Ivashkin, P. Chebotarev
  terms: not stated

newsgroups:
  file: newsgroups.gml
  urls: ["https://raw.githubusercontent.com/vlivashkin/community-graphs/e282fe406e8b0c7b09a1d0c59af95632b8757b31/gml_connected_subgraphs/newsgroup/news_2cl2.gml"]
  sha256: 2a7287143c9ef99b0ac76cb363a87815a8831d6a3be5672e1dd06380984faa2f
  credit: L. Yen et al. 2007; this edition V. Ivashkin, P. Chebotarev
  terms: not stated
