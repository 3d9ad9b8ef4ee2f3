# Public data: where each file is, how to recognise it, and whom to credit. See docs/data.md.
# A file is named catalog:<entry>/<file>. The setting `downloads.catalog` merges a file over this.
format_version: 1

# Tried in order, for entries without addresses of their own.
addresses:
  - https://raw.githubusercontent.com/{repository}/{commit}/{path}

entries:
  glove:
    credit: Pennington, Socher and Manning 2014
    terms: Public Domain Dedication and License
    repository: stanfordnlp/glove
    addresses:
      - https://nlp.stanford.edu/data/{path}
    files:
      glove.840B.300d.zip: {sha256: c06db255e65095393609f19a4cfca20bf3a71e20cc53e892aafa490347e3849f}

  wikismall-train:
    credit: Zhu et al. 2010; split by Zhang and Lapata 2017
    terms: Wikipedia text, CC BY-SA
    repository: louismartin/dress-data
    commit: d99d8846bde641d96eaaa67e6a3a16c15e90cfd1
    folder: data-simplification/wikismall
    files:
      PWKP_108016.tag.80.aner.ori.train.dst: {git_sha1: c4a902a448c9c5468e69ef7a1420c9b87d363cd6}
      PWKP_108016.tag.80.aner.ori.train.src: {git_sha1: 5bfd521f09286780d1aa1c55b6c1ddece0af46ff}

  wikismall-valid:
    credit: Zhu et al. 2010; split by Zhang and Lapata 2017
    terms: Wikipedia text, CC BY-SA
    repository: louismartin/dress-data
    commit: d99d8846bde641d96eaaa67e6a3a16c15e90cfd1
    folder: data-simplification/wikismall
    files:
      PWKP_108016.tag.80.aner.ori.valid.dst: {sha256: d154d557a4389bd2b6eb3db621a2231e164b16978384710c7c7bec12538558ae}
      PWKP_108016.tag.80.aner.ori.valid.src: {sha256: 9f099a27d6f2ffd5a90986a11f3afb572e802fb0424bde5796802e4fc34144fe}

  wikismall-test:
    credit: Zhu et al. 2010; split by Zhang and Lapata 2017
    terms: Wikipedia text, CC BY-SA
    repository: louismartin/dress-data
    commit: d99d8846bde641d96eaaa67e6a3a16c15e90cfd1
    folder: data-simplification/wikismall
    files:
      PWKP_108016.tag.80.aner.ori.test.dst: {sha256: 13aad7d77ae7444f22a6c201688731e9f20c7e9a689387d17e3608b24c588eb9}
      PWKP_108016.tag.80.aner.ori.test.src: {sha256: 1328b9654d46c816b930da0d34a013e24ec701b388d3448993412b1540c713ec}

  wikismall-anonymized:
    credit: Zhu et al. 2010; split by Zhang and Lapata 2017
    terms: Wikipedia text, CC BY-SA
    repository: louismartin/dress-data
    commit: d99d8846bde641d96eaaa67e6a3a16c15e90cfd1
    folder: data-simplification/wikismall
    files:
      PWKP_108016.tag.80.aner.test.dst: {sha256: 2f70532a8e58a9ac49e2e3bcdf98240e0b702e5a28ec8d8ba2034f3f2fbdeb76}
      PWKP_108016.tag.80.aner.test.src: {sha256: d8cf03b93ccd86184ac6279d5c3985801dfce4aa682aa3aec7345b84c268f8ae}
      PWKP_108016.tag.80.aner.train.dst: {git_sha1: 9ce07b6c346ebba4451d0ac6809ee56a2240f8b7}
      PWKP_108016.tag.80.aner.train.src: {git_sha1: 86d47b4023b5e151c948eac55b80e10213a4538d}
      PWKP_108016.tag.80.aner.valid.dst: {sha256: cbff3535053316c66aa844d23ca1797ba156ceae6399c7a3448958e59ce2e8d0}
      PWKP_108016.tag.80.aner.valid.src: {sha256: 5c521f6f225b4b6f750b6f1f0e61fd41297d129bb3203d9d45aabeb1076946c8}

  wikilarge-train:
    credit: Zhang and Lapata 2017, from Zhu et al. 2010, Woodsend and Lapata 2011 and Kauchak 2013
    terms: Wikipedia text, CC BY-SA
    repository: louismartin/dress-data
    commit: d99d8846bde641d96eaaa67e6a3a16c15e90cfd1
    folder: data-simplification/wikilarge
    files:
      wiki.full.aner.ori.train.dst: {git_sha1: 30c17d9396a1358594c31ead02aa62b66e33c915}
      wiki.full.aner.ori.train.src: {git_sha1: f63a8044f7df189be41b7ec0e6313d5f3c210806}

  wikilarge-valid:
    credit: Zhang and Lapata 2017, from Zhu et al. 2010, Woodsend and Lapata 2011 and Kauchak 2013
    terms: Wikipedia text, CC BY-SA
    repository: louismartin/dress-data
    commit: d99d8846bde641d96eaaa67e6a3a16c15e90cfd1
    folder: data-simplification/wikilarge
    files:
      wiki.full.aner.ori.valid.dst: {sha256: f64982a70e7c5eacd219c175b9f257a6c350560f24d0f63603dd86c9efc13188}
      wiki.full.aner.ori.valid.src: {sha256: 59210fcce3cf00840d2f4cc322878c14bc5ec18ee66de46a1f6934282224f307}

  wikilarge-test:
    credit: Zhang and Lapata 2017, from Zhu et al. 2010, Woodsend and Lapata 2011 and Kauchak 2013
    terms: Wikipedia text, CC BY-SA
    repository: louismartin/dress-data
    commit: d99d8846bde641d96eaaa67e6a3a16c15e90cfd1
    folder: data-simplification/wikilarge
    files:
      wiki.full.aner.ori.test.dst: {sha256: 18f3aa443c4c7df40e75eb7814b8ebc4fc1d74f38f7d37d39911fc16ba8c9aa3}
      wiki.full.aner.ori.test.src: {sha256: a2ce55da522bb40131b24a7fd8163ed774e81a9d55927f39a2b1ce1b762f2b2c}

  wikilarge-anonymized:
    credit: Zhang and Lapata 2017, from Zhu et al. 2010, Woodsend and Lapata 2011 and Kauchak 2013
    terms: Wikipedia text, CC BY-SA
    repository: louismartin/dress-data
    commit: d99d8846bde641d96eaaa67e6a3a16c15e90cfd1
    folder: data-simplification/wikilarge
    files:
      wiki.full.aner.test.dst: {sha256: ca86ea8a5a8962cae5d55dd17843bc5a27fb247156621443a3b97b82174ff3b7}
      wiki.full.aner.test.src: {sha256: be3d506ce899da0c1ea7333612040087510195b380dbd2f0ba641048dcfcb779}
      wiki.full.aner.train.dst: {git_sha1: 2b1a1bcd949054f0e57a22f7dbc898dfc7f1c24f}
      wiki.full.aner.train.src: {git_sha1: 2484293141fc20dade9998379e1ef48ad1feb58d}
      wiki.full.aner.valid.dst: {sha256: 0ef6beea9f4378010a4700ba8b586fd8c478e98ee545af12c5ba263522f88f70}
      wiki.full.aner.valid.src: {sha256: d615d952463ead46e8f0e8d7d80c46b07209beee403827d8cab0f984c3a7b2fe}

  turkcorpus-test:
    credit: Xu et al. 2016; cased copy by Alva-Manchego et al. 2019
    terms: Wikipedia text; the repository is GPL-3
    repository: feralvam/easse
    commit: 6a4352ec299ed03fda8ee45445ca43d9c7673e89
    folder: easse/resources/data/test_sets/turkcorpus
    files:
      test.truecase.detok.orig: {sha256: b5a794c4099ee24c8412d30bd2336fe8d587e571b0f38c0c923ddf8641ae6c2e}
      test.truecase.detok.simp.0: {sha256: 2e8f64bf4f5a58c5d7a473bbc1b36ae2771598acff767e7d6815391a1608382e}
      test.truecase.detok.simp.1: {sha256: c683727c987fc48955d81f207837772b913cd487c17cb9337ccb181454cb543f}
      test.truecase.detok.simp.2: {sha256: 7490b54a5736d8a742c873019f7c36b5425bc74b36fc2545fdea3ead49dfd3fd}
      test.truecase.detok.simp.3: {sha256: cd7ff9305517282f0555abc722bacbb85c6b0c5bf87a2adb0b1a79af79fd86c3}
      test.truecase.detok.simp.4: {sha256: b57581698db1982d8014bcda2a27e60ac06260384f531dfc91541d0ee01b7279}
      test.truecase.detok.simp.5: {sha256: 35bb41fb38ffc3cd155050e63557b55b580e59b5492bd1fcd319ade3b57b5854}
      test.truecase.detok.simp.6: {sha256: 4b786e3df6f062af311f2b935311f5d083010d878285688072999ec90c1144db}
      test.truecase.detok.simp.7: {sha256: 7e110fc10f9aee696fea42c091840561d2b147dd18056ee826363d661befe1d8}

  turkcorpus-test-tokens:
    credit: Xu et al. 2016
    terms: Wikipedia text; the repository is GPL-3
    repository: cocoxu/simplification
    commit: 35570464faa28f8f64d75e1c35b6770048e04adc
    folder: data/turkcorpus
    files:
      test.8turkers.tok.norm: {sha256: 5a45e4deb23524dbd06fae0bbaf4a547df8c5d982bf4c9867c0f1462ed99ac46}
      test.8turkers.tok.turk.0: {sha256: 33399612ddb7ec4f0cd798508ea2928a3ab9b2ec3a9e524a4d5a0da44bf1425a}
      test.8turkers.tok.turk.1: {sha256: 6ea0d23083ce25c7cceb19f4e454ddde7d8b4010243d7af2ab0a96884587e79b}
      test.8turkers.tok.turk.2: {sha256: abe871f586783f6e2273557fbc1ed203b06e5a5c2a52da260113c939ce1e79e3}
      test.8turkers.tok.turk.3: {sha256: b4387233b14c123c7cef8d15c2ee7c68244fedb10e6e37008c0eed782b98897e}
      test.8turkers.tok.turk.4: {sha256: 1abf53f4dc075660322be772b40cdd26545902d5a7fa8746a460ea55301dd847}
      test.8turkers.tok.turk.5: {sha256: 3bbb08c71bbf692a2b7f2b6421a833397f96574fb9d7ff1dfd2c0f52ea0c52d6}
      test.8turkers.tok.turk.6: {sha256: d100c0a63c9a01cde27694f18275e760d3f77bcd8b46ab9f6f832e8bc37c4857}
      test.8turkers.tok.turk.7: {sha256: e1956804ef69855a83a6c214acd07373533dad31615de0254ec60e3d0dbbedac}

  turkcorpus-valid:
    credit: Xu et al. 2016; cased copy by Alva-Manchego et al. 2019
    terms: Wikipedia text; the repository is GPL-3
    repository: feralvam/easse
    commit: 6a4352ec299ed03fda8ee45445ca43d9c7673e89
    folder: easse/resources/data/test_sets/turkcorpus
    files:
      tune.truecase.detok.orig: {sha256: 51da01391e402cac65656d4e09961e681e74c6090ca1ffbbb8b5b44f80cd45d5}
      tune.truecase.detok.simp.0: {sha256: 09e6f72b9383ed8691126f521598b390d7933d5692ebe2ca4489b1aa6cc1bfbe}
      tune.truecase.detok.simp.1: {sha256: b1dc8cde1d0cc7a929b6f23258459836da78efe649abd8417dcdf13dac7ed865}
      tune.truecase.detok.simp.2: {sha256: f26c894636a70a886f847388989d12afa5e58bf32da20f44fb216a9808976bd7}
      tune.truecase.detok.simp.3: {sha256: 53ee129a77056026741438265f7964e797f28ed894a5e4930901cc71c682fdce}
      tune.truecase.detok.simp.4: {sha256: 74460d79323af3bf037b8cda7e535ef67b3a909a772ce85ab5158e5cd9131eaa}
      tune.truecase.detok.simp.5: {sha256: e9125867a9b27eb620cb801ec7b14646f0105ed57462455ae0af8ed0e4107445}
      tune.truecase.detok.simp.6: {sha256: c7f1338863e0a2bc838473ebe70ad12951b34546d518cc01afec3c840d71f63e}
      tune.truecase.detok.simp.7: {sha256: e02d706d0adbe124dd71deb2326e4acc6f70a8a771df8b6732c35e7b13d47b6d}

  turkcorpus-valid-tokens:
    credit: Xu et al. 2016
    terms: Wikipedia text; the repository is GPL-3
    repository: cocoxu/simplification
    commit: 35570464faa28f8f64d75e1c35b6770048e04adc
    folder: data/turkcorpus
    files:
      tune.8turkers.tok.norm: {sha256: 1a0a0bf500bac72486eda8816e0a64347e79bd3652daddd1289fd4eec773df00}
      tune.8turkers.tok.turk.0: {sha256: fb7c373e88dd188e234c688e6c7ed22012658e06c5c127d4be5f19f0e66a6542}
      tune.8turkers.tok.turk.1: {sha256: 308fab45b60d36bbd0ff651245cc0ceed82654658679c27ce575c4b487827394}
      tune.8turkers.tok.turk.2: {sha256: f428363b156759352c4240a218f5485909961c84554fd20dbcf076a4518c1f13}
      tune.8turkers.tok.turk.3: {sha256: 22a430a69b348643e4e86e33724ef8a0dc690e948827af9667d21536f7f19981}
      tune.8turkers.tok.turk.4: {sha256: a07211cb2a493f8a6c00f3f437c826eb10d01abb354f910d278d74752c306c24}
      tune.8turkers.tok.turk.5: {sha256: 951a03c67fd726a946a7d303af6edc64b4c3aa351721c7e921bd83c5f8a7e1c6}
      tune.8turkers.tok.turk.6: {sha256: 2983e016b4a7edff749106865251653d93def0c8f4f6f30ef6800b83cc3becbb}
      tune.8turkers.tok.turk.7: {sha256: f427962c2fa8aee00911c74b3c2c093e5b50acc70928a619d3f3225ba29f38eb}

  asset-test:
    credit: Alva-Manchego et al. 2020
    terms: CC BY-NC 4.0
    repository: facebookresearch/asset
    commit: 9d659040d0d8942dbc4cd65cf357563b43fd9ab4
    folder: dataset
    files:
      asset.test.orig: {sha256: 673ceb2672a37168a52040d75e16f9ffd1e3777b9f68e19207f2adf6542723f1}
      asset.test.simp.0: {sha256: 66f36029d0c732eb92886021faefe531c6cfd0a32bdbe7ae4aa97fd45bd1b046}
      asset.test.simp.1: {sha256: d323ceb364abbe84c79b14b028aa1ff563cd94955fbab19049612548dbb0f83f}
      asset.test.simp.2: {sha256: 786b55f8425ce4a993e98be5e2bea9ef87bf536b96dc13f7a57c4733fdb63e06}
      asset.test.simp.3: {sha256: e211c9e2ede1dfe315097132dbe4feda76b309bdc636a5394cb5d2664ba5bf52}
      asset.test.simp.4: {sha256: 37be9cf0592c0f68d87848dc9c442fe62f344518c1993896c00788bf943b755d}
      asset.test.simp.5: {sha256: 8485210573a3bd76116de8e978b227677c6c207111a4938729397c4e603dfa46}
      asset.test.simp.6: {sha256: f0cb3ab823d23203ea044f81bd7e67cc823db0632095e43b78a54a9891a0b0a8}
      asset.test.simp.7: {sha256: 35cbb8b9964252a1470607634f19ad946c6bc2951b3e500eedd826baf12bd3c8}
      asset.test.simp.8: {sha256: 047b6419590b88f93b435d3177bba1883dc9c0dc178676e48470b408236446f4}
      asset.test.simp.9: {sha256: 3f5745e4f2743563b88ea4284ec35fa4ddb68d62de80b63ffb87751b998fe6b8}

  asset-valid:
    credit: Alva-Manchego et al. 2020
    terms: CC BY-NC 4.0
    repository: facebookresearch/asset
    commit: 9d659040d0d8942dbc4cd65cf357563b43fd9ab4
    folder: dataset
    files:
      asset.valid.orig: {sha256: 83dca90b5c53365a9c4a70222aed129c6df3c3f6b5da82ee94312e179b93fff1}
      asset.valid.simp.0: {sha256: 27b0c4a40c91b875c82a8ed76ff7cf0476b03a3a6998a2e3ef6e18000efda624}
      asset.valid.simp.1: {sha256: 5043e9db5934c3d538b91f56d23466177813896da10f153d2b16c0c415ac5e84}
      asset.valid.simp.2: {sha256: 578dd487cf03f6f66bb4acd2c44b464c3ac9fb42dc64b8e6afd391778ebc7ea7}
      asset.valid.simp.3: {sha256: 4ab95ba6f7a60adde2f57201c0b749384ce64c97f8378fb0ab185367709a8386}
      asset.valid.simp.4: {sha256: f6f1d4bf9f87b532b37d7f5700ec384f817dba10247c91df629e1f6eee6c3aa9}
      asset.valid.simp.5: {sha256: 182114cfbb2960358b0e2d71737ead9a2abb0c27d3f65281335f079ae4447e3b}
      asset.valid.simp.6: {sha256: aba27b505dad048982e902a04c4ffc5ab9e926b38d2383920aea798fd42de376}
      asset.valid.simp.7: {sha256: 73d7983107eca6b98a9aec62ea75ea8d5adf313755b7e105608f212dead124cd}
      asset.valid.simp.8: {sha256: 58f8e1109d87a4e3c5403705b8782750bb849cb8389a698156e00ca6512dd5c4}
      asset.valid.simp.9: {sha256: 35a861e174ce5458fdcd1866e49aa84297fcb6b51fd98d6633b71932a646832e}

  asset-ratings:
    credit: Alva-Manchego et al. 2020
    terms: CC BY-NC 4.0
    repository: facebookresearch/asset
    commit: 9d659040d0d8942dbc4cd65cf357563b43fd9ab4
    folder: human_ratings
    files:
      human_ratings.csv: {sha256: 09ea6ee887af56be380334677ca2f3ba561f67abbb64ef1e6382fadf440d5593}

  hsplit:
    credit: Sulem, Abend and Rappoport 2018
    terms: CC BY-SA 3.0
    repository: feralvam/easse
    commit: 6a4352ec299ed03fda8ee45445ca43d9c7673e89
    folder: easse/resources/data/test_sets/hsplit
    files:
      hsplit.tok.1: {sha256: f9f7305f93d384580e39661d776e1cc2a57ab696583ab1a6c00185cdf12c4de2}
      hsplit.tok.2: {sha256: 43ce59aa9fd732abd8b7daafd3228c4562bab276bee269a29441a55604e3cc0c}
      hsplit.tok.3: {sha256: a475e7c82c5e38e0db9a7e817a428c2b7c7bb73d0bcabe7cae31c0c7a87b246f}
      hsplit.tok.4: {sha256: 41f6d294a8cca8421f09d791ad202c9e71c0fdf2b67b7c2aa1312ca3b44db17b}
      hsplit.tok.src: {sha256: a61bdc1779e4b63fede9edb6cf7325631d2676340835ea807a25b60b5a71c9d6}

  pwkp:
    credit: Zhu et al. 2010; copy by Alva-Manchego et al. 2019
    terms: Wikipedia text; the repository is GPL-3
    repository: feralvam/easse
    commit: 6a4352ec299ed03fda8ee45445ca43d9c7673e89
    folder: easse/resources/data/test_sets/pwkp
    files:
      pwkp.test.orig: {sha256: 1328b9654d46c816b930da0d34a013e24ec701b388d3448993412b1540c713ec}
      pwkp.test.simp: {sha256: 13aad7d77ae7444f22a6c201688731e9f20c7e9a689387d17e3608b24c588eb9}
      pwkp.valid.orig: {sha256: 9f099a27d6f2ffd5a90986a11f3afb572e802fb0424bde5796802e4fc34144fe}
      pwkp.valid.simp: {sha256: d154d557a4389bd2b6eb3db621a2231e164b16978384710c7c7bec12538558ae}

  newsela-test:
    credit: Xu et al. 2015; split by Zhang and Lapata 2017
    terms: MIT; the text belongs to Newsela and is not to be passed on
    licensed: true
    repository: XingxingZhang/dress
    commit: 9bcb4d36883e58a7c2a90f76ac2e32c3374e3647
    folder: all-system-output/Newsela/test
    files:
      Complex: {sha256: 13c57d17066a7bf3d0ade761e236ef52cf28db740f3911b1970090e4734a4108}
      Reference: {sha256: 2ec1177a65ba38d56840cb0c74ff13b3d15e59eac7220c514d9d0203b13390a3}

  newsela-outputs:
    credit: Zhang and Lapata 2017
    terms: MIT; the text belongs to Newsela and is not to be passed on
    licensed: true
    repository: XingxingZhang/dress
    commit: 9bcb4d36883e58a7c2a90f76ac2e32c3374e3647
    folder: all-system-output/Newsela/test
    files:
      Dress: {sha256: ce2b57409a82959a5cdfb83c3608a21744c87f0c4344bceaa66735eaaa668b75}
      Dress-Ls: {sha256: 3e969b427f4292118006dbe03973629df08a8168097f3f876b43bdc1a65af70e}
      EncDecA: {sha256: 01507939455356f33ce4725034d5ecd714bc210408559e695d50e97758eac86e}
      Hybrid: {sha256: 01aa11d48f5178658ba3905fc0fc83f9a70fb2cd40f45256f790adb693bdd044}
      PBMT-R: {sha256: 291705ff32cc5635244b5c07594ea4e0bc2a4afd0dd62d33b9ee59400d87f8f6}

  wikismall-outputs:
    credit: Zhang and Lapata 2017
    terms: MIT
    repository: XingxingZhang/dress
    commit: 9bcb4d36883e58a7c2a90f76ac2e32c3374e3647
    folder: all-system-output/WikiSmall/test
    files:
      Dress: {sha256: 3527a8b29530d1a4c1cd95fc361b153f73dac0bff5cfa46ce9f8092e73c63c36}
      Dress-Ls: {sha256: 70d0b28c1da1f90ccb27c400bce786e773cff896498e7c9174b7be3c007ced94}
      EncDecA: {sha256: 40a7f6b6d5310a3d5171075359f6f07b55df9a4c9485fe77e3d70599ec512f23}
      Hybrid: {sha256: 2103db44c03a5c3240390b25b522feb0595528a90dbbd0a606c6494cc7e37f73}
      PBMT-R: {sha256: 2851b7981ad625604f6789475285caa551e4c9236d578596ecb82cb6f9b99ba2}

  wikilarge-outputs:
    credit: Zhang and Lapata 2017
    terms: MIT
    repository: XingxingZhang/dress
    commit: 9bcb4d36883e58a7c2a90f76ac2e32c3374e3647
    folder: all-system-output/WikiLarge/test
    files:
      Dress: {sha256: a93d74c3b7ccee5e532a3496c10c5ad53ca6b25a70cf9f8e18490d1f391fc59e}
      Dress-Ls: {sha256: f3dcef041987941be33625b6f084557bfc47fa273b06996d7b9419d518f01a93}
      EncDecA: {sha256: 6b8394aba433db64343e2c4ae423d9d1982204323b8fb200cdf26c6f4552a772}
      Hybrid: {sha256: 05f587903052ec7226fbabf9a67f2c47736f09f6fb20caeff62b2d8cf53e1f17}
      PBMT-R: {sha256: 7ef68f038272b8fe622ada110fdc67a8b11800ddb8bd3c05875bc2a5e3e4b36c}
      SBMT-SARI: {sha256: 57a71aeb66d861bebf370c10f31671f4dc62bc229da9bd9336b9963a4b9c00e8}

  easse-outputs:
    credit: collected by Alva-Manchego et al. 2019; ACCESS is by Martin et al. 2020
    terms: the repository is GPL-3
    repository: feralvam/easse
    commit: 6a4352ec299ed03fda8ee45445ca43d9c7673e89
    folder: easse/resources/data/system_outputs/turkcorpus/test
    files:
      ACCESS: {sha256: df5c5cc11148cf51aa38631368ecba45610e31f9bdddd6423db78dbc4bc4b233}
      Dress: {sha256: b03b5a72d22d399da67d35edf68de2bffa1264e2ad192baa0f453531d1580ea7}
      Dress-Ls: {sha256: ebbf345153696c4e7cc067ef0a15271b87607c62d48d4a1e1a624721232daa23}
      Hybrid: {sha256: 9dd4d83f653cd427edc2de37fa872d3f60edc955d9369a3cac780fe2496025c5}
      PBMT-R: {sha256: 4a54ff0c078301baae32ecd00c1608b111f11e8872457e08f94c6f409a4a9b54}
      SBMT-SARI: {sha256: b55f9070e7caea3f20ee310387cbd64bab60bf79d05f6290c6306d1fea20c666}

  ts-t5-outputs:
    credit: Sheang and Saggion 2021; MUSS is by Martin et al. 2022
    terms: none stated
    repository: KimChengSHEANG/TS_T5
    commit: 39d6343d7f085cfaaaec769529fc03b60ff31038
    folder: system_outputs
    files:
      MUSS(Bart+ACCESS).txt: {sha256: 757b72610e36eafb58be2dc30214456268b627dea6df6191ad5f709714c89f3f}
      TS_T5_4tokens/d859b9c4aab9f7a9c719167728399278_asset.test.txt: {sha256: b8b2a1331d6511df5cea338459179238eb7308d2227c16cc276cf910671f5a6f}
      TS_T5_4tokens/d859b9c4aab9f7a9c719167728399278_turkcorpus.test.txt: {sha256: 8132efe722f751035abb04329263eeed466a5bbae117cf8c7984e35b69a20adc}
      TS_T5_5tokens/267a9c5912b4c0e37bf8bf7260f7576d_asset.test.txt: {sha256: 2a8651c2fab3b7aeca125e5ac03df27b12d6f5e1433a9433b9a2a9f0d210840c}
      TS_T5_5tokens/267a9c5912b4c0e37bf8bf7260f7576d_turkcorpus.test.txt: {sha256: 3700021ca63588073ba2d8cdf5c252e909b8ab5d4600d85859fbd122789c5837}

  bless-outputs:
    credit: Kew et al. 2023
    terms: MIT
    repository: ZurichNLP/BLESS
    commit: 73e05772219902a7c9cfddfdd0c38b273ff65910
    folder: model_outputs_and_evals
    files:
      flan-ul2/asset-test_asset-valid_p2_random_fs3_nr1_s287.jsonl: {sha256: 471b6ed775357728196bda15ecb50c4644c82eacfa94013c1559a757251e574d}
      muss/asset-test_default_muss_en_mined.jsonl: {sha256: 52475e3eac3d01d5112efedd7bbd82a3f4580217115fcee2ffc92d2efe8054d1}
      muss/asset-test_default_muss_en_wikilarge_mined.jsonl: {sha256: 4ac868944e915c1b378086034e300cd208b9a92ab3b3fc6fff2b53b47aaddf0a}
      openai-gpt-3.5-turbo/asset-test_asset-valid_p2_random_fs3_nr1_s287.jsonl: {sha256: df177757c6efc99f0e7ddefdf85f5048523d9db6ee25f1e0eec0cb73fd4cad35}

  qiang-outputs:
    credit: Qiang, Huang, Zhu, Yuan, Zhang and Yu 2025
    terms: none stated
    repository: 9624219/A-Comprehensive-Study-of-Large-Language-Models-in-Text-Simplification
    commit: 40d8dddcf7641e6f3c6d88b0e3e5c4ddcb8bdff8
    folder: Result/SenS
    files:
      asset_gemma2_2b: {sha256: 5b79c4566faa5598bd8318e7fb70edee524b129631c5308c5ead9365af9a15f0}
      asset_gpt4o: {sha256: c72cb3f02e9a83d3b69eb42d8c5430ee56fa0a21d17cb039758f34651ce80a9c}
      asset_llama3.1_70b: {sha256: c9e1d6b57b47198690206c6e21db4a91137df6ae5116a0a94c92d424acaa7393}

  editnts-outputs:
    credit: Jiang et al. 2020; EditNTS is by Dong, Li, Rezagholizadeh and Cheung 2019
    terms: none stated for the outputs
    repository: chaojiang06/wiki-auto
    commit: 5b4ee98759b20913a23bf4af6f958a80d57dadf9
    folder: simplification/system_output/wiki/editnts
    files:
      new_train.txt: {sha256: 42f1641ed244d12647f70813519bc5da0e4852b0c95b444eab8e74f285b27564}
      old_train.txt: {sha256: be6d89d91d25ed20bfd2df504b830297e6114889225fdb11cf76ab40381171fa}

  wu-arase-ratings:
    credit: Wu and Arase 2025
    terms: none stated
    repository: WuXuanxin/human-eval-llm-simplification
    commit: 1b332843c381f8e1c6eee2671401e6161088594b
    folder: annotation/likert/exclude_newsela
    files:
      likert_gpt.json: {sha256: e2e9461078cab2306f12df9407c8788eb98ca05ac28437ca05a789183aaa131e}
      likert_llama.json: {sha256: f13c654cfc27c68ff5617ee19b6598cc03289bd86874ec77b620910e521fbf44}
      likert_qwen.json: {sha256: d31518c9202c2e723d99e51e6261c3e39746790dfe9aa6a0dfd00aa09f238256}
      likert_t5.json: {sha256: fa43cb8c3a16f300c1cc85c0e3d9172281a33981513953c74626690c20da871e}

  wu-arase-errors:
    credit: Wu and Arase 2025
    terms: none stated
    repository: WuXuanxin/human-eval-llm-simplification
    commit: 1b332843c381f8e1c6eee2671401e6161088594b
    folder: annotation/error/exclude_newsela
    files:
      error_gpt.json: {sha256: 5f2951fb6a412548771f55cb811771893983b7f46fdbd06ae4368e588db8feeb}
      error_llama.json: {sha256: e151ba0dc56ae8c8005999f019b1a5b03a3772c60d6f13c22756bfab7211edca}
      error_qwen.json: {sha256: 66d45c37114a063a37e7ef0ae1007d4d4c8abd1216cc0482c8452f62b82e0e1d}
      error_t5.json: {sha256: 034e14bf25baa4cf724c34a5d43b6093baee8674a9d415999eeaa23ef8cd8981}

  simplicity-da:
    credit: Alva-Manchego, Scarton and Specia 2021
    terms: CC BY-NC-SA 4.0
    repository: feralvam/metaeval-simplification
    commit: 7703c461858cb2557ff1d8ce0a20c63d8a3d280f
    folder: data
    files:
      simplicity_DA.csv: {sha256: a2685421198193a11570aac07434ed25499f5120ba60d2329133ae8b489e57e9}

  simpeval:
    credit: Maddela, Dou, Heineman and Xu 2023
    terms: none stated for the data
    repository: Yao-Dou/LENS
    commit: 8fa5b149f099f0c75563ee8344a2411b0bffbc37
    folder: data
    files:
      simpDA_2022.csv: {sha256: 9a214d3b67be55ce52f0b9cc1cd387a65ecd607b44b861a0d4e5d3269fe4cdbe}
      simpeval_2022.csv: {sha256: 205b20c27f7fb9caa9a42f9abdf4b52d16b4f53746dddb712d085a9f788fcb6a}
      simpeval_past.csv: {sha256: 85be6e62e592357d0dc3b77195d364bb67203ac019c13769ebd2fc31bc92f564}

  ppdb-lexical:
    credit: Ganitkevitch, Van Durme and Callison-Burch 2013; as word lists by Faruqui et al. 2015
    terms: GPL 2.0, the repository's
    repository: mfaruqui/retrofitting
    commit: 6f4653748e9f5aecf71bb35d69621e0996e68204
    folder: lexicons
    files:
      ppdb-xl.txt: {sha256: 5f753c4569ea8adf4b5571f0baa9102d459a9c29438a84e01be78fbd6bd80656}

  word-complexity:
    credit: Maddela and Xu 2018
    terms: MIT
    repository: mounicam/lexical_simplification
    commit: 85788879c1a234e8cdf11b9425f3e65d8e3fe43e
    folder: word_complexity_lexicon
    files:
      lexicon.tsv: {sha256: 7ad33674ec8ca2e8b594b02435c921fafa072d6b4cd14de0238fa2ca90212a83}

  # Keep this commit: later ones put TurkCorpus under the same file names.
  wiki-union-1:
    credit: Kauchak 2013, as the repository describes it
    terms: Wikipedia text, CC BY-SA
    repository: Aakash12980/Sentence-Simplification-using-BERT-GPT2
    commit: 0743e6ca4186e134b90d6acc923baccd269cf496
    folder: dataset
    files:
      src_valid.txt: {sha256: cc585af3090f9941eac74ff3a44f75d382a5beeb3a9e2f2609d78d8b27ad62dd}
      tgt_valid.txt: {sha256: 5354f1f877bc7fc4344182dcf4bd358ce0ea52c66a659d786d84299fe095fd09}
      src_test.txt: {sha256: 8e929e21f17baeee0cfc29f802530507e2a94b57c11c9b75cd6ebc220c4bc0af}
      tgt_test.txt: {sha256: 8f6eb673d03ad7cf8427267909cd6be9680b0651ebd569f7bb39e85d591402dc}

  wiki-union-2:
    credit: Kauchak 2013, as the repository describes it
    terms: Wikipedia text, CC BY-SA
    repository: jaugustin12/EditNTS-Google
    commit: 447947b33431dcab9fe415fcf6ef561b0be99913
    folder: data/raw/sentence-aligned.v2-sample
    files:
      normal-processed-sample.txt: {sha256: edf586e99d969bfcc82f226c2d775bd7d0c4d3cbe4d734a611f008b94ff9b0cb}
      simple-processed-sample.txt: {sha256: ce8448927fe34604242a5b0201f8ec9798d3f04c0c738a976014fcf7358142e4}

  wiki-union-3:
    credit: Kauchak 2013, as the repository describes it
    terms: Wikipedia text, CC BY-SA
    repository: EmilGasimov/Automated-Text-Simplification
    commit: 0ed44c5f30e7a5624be57c35cf5fd441178fa5ee
    folder: Datasets/large-wikipedia/Simplification-Large-Wikipedia
    files:
      valid.txt: {sha256: 23a05d0b2ea3d5da60bb4799c037745a1c1866c86a78f6686b6d54b2fb5437e5}
      test.txt: {sha256: fb1fdcac878b385eeadd2032757b3705a5fb618b36a83c97844d1be584b7b275}

  wiki-union-4:
    credit: Kauchak 2013, as the repository describes it
    terms: Wikipedia text, CC BY-SA
    repository: kinimod23/ATS_Project
    commit: 031ade4465e9cf1e18edd805192087ba7b949b19
    folder: corpus
    files:
      wiki_complex_train_small.txt: {sha256: 0326161039c53e74440f832fe75afd1dbfb9492fba41ef5bf29ddbcdcad28aed}
      wiki_simple_train_small.txt: {sha256: a9a3239dc6d0f5767ce976be7bcd15d9abb66f64fa04495ce12f6085e2555dd4}

# `form` says how a set's files are spelled, and so how an output is spelled to be scored on them.
test_sets:
  turkcorpus_test:
    title: TurkCorpus
    scoring: &turkcorpus_scoring
      easse:
        form: plain
        source: catalog:turkcorpus-test/test.truecase.detok.orig
        references:
          - catalog:turkcorpus-test/test.truecase.detok.simp.0
          - catalog:turkcorpus-test/test.truecase.detok.simp.1
          - catalog:turkcorpus-test/test.truecase.detok.simp.2
          - catalog:turkcorpus-test/test.truecase.detok.simp.3
          - catalog:turkcorpus-test/test.truecase.detok.simp.4
          - catalog:turkcorpus-test/test.truecase.detok.simp.5
          - catalog:turkcorpus-test/test.truecase.detok.simp.6
          - catalog:turkcorpus-test/test.truecase.detok.simp.7
      paper:
        form: tokens
        source: catalog:turkcorpus-test-tokens/test.8turkers.tok.norm
        references:
          - catalog:turkcorpus-test-tokens/test.8turkers.tok.turk.0
          - catalog:turkcorpus-test-tokens/test.8turkers.tok.turk.1
          - catalog:turkcorpus-test-tokens/test.8turkers.tok.turk.2
          - catalog:turkcorpus-test-tokens/test.8turkers.tok.turk.3
          - catalog:turkcorpus-test-tokens/test.8turkers.tok.turk.4
          - catalog:turkcorpus-test-tokens/test.8turkers.tok.turk.5
          - catalog:turkcorpus-test-tokens/test.8turkers.tok.turk.6
          - catalog:turkcorpus-test-tokens/test.8turkers.tok.turk.7
    released: &turkcorpus_released
      PBMT-R: {easse: catalog:easse-outputs/PBMT-R, paper: catalog:wikilarge-outputs/PBMT-R}
      Hybrid: {easse: catalog:easse-outputs/Hybrid, paper: catalog:wikilarge-outputs/Hybrid}
      SBMT-SARI: {easse: catalog:easse-outputs/SBMT-SARI, paper: catalog:wikilarge-outputs/SBMT-SARI}
      EncDecA: {paper: catalog:wikilarge-outputs/EncDecA}  # EASSE has no detokenised copy
      DRESS: {easse: catalog:easse-outputs/Dress, paper: catalog:wikilarge-outputs/Dress}
      DRESS-LS: {easse: catalog:easse-outputs/Dress-Ls, paper: catalog:wikilarge-outputs/Dress-Ls}
      ACCESS: {easse: catalog:easse-outputs/ACCESS}
    published:
      T5-small:
        sari: 40.83
        source: &sheang with controls, on all of WikiLarge, from the repository of Sheang and Saggion (2021)

  turkcorpus_valid:
    title: TurkCorpus tuning set
    scoring:
      easse:
        form: plain
        source: catalog:turkcorpus-valid/tune.truecase.detok.orig
        references:
          - catalog:turkcorpus-valid/tune.truecase.detok.simp.0
          - catalog:turkcorpus-valid/tune.truecase.detok.simp.1
          - catalog:turkcorpus-valid/tune.truecase.detok.simp.2
          - catalog:turkcorpus-valid/tune.truecase.detok.simp.3
          - catalog:turkcorpus-valid/tune.truecase.detok.simp.4
          - catalog:turkcorpus-valid/tune.truecase.detok.simp.5
          - catalog:turkcorpus-valid/tune.truecase.detok.simp.6
          - catalog:turkcorpus-valid/tune.truecase.detok.simp.7
      paper:
        form: tokens
        source: catalog:turkcorpus-valid-tokens/tune.8turkers.tok.norm
        references:
          - catalog:turkcorpus-valid-tokens/tune.8turkers.tok.turk.0
          - catalog:turkcorpus-valid-tokens/tune.8turkers.tok.turk.1
          - catalog:turkcorpus-valid-tokens/tune.8turkers.tok.turk.2
          - catalog:turkcorpus-valid-tokens/tune.8turkers.tok.turk.3
          - catalog:turkcorpus-valid-tokens/tune.8turkers.tok.turk.4
          - catalog:turkcorpus-valid-tokens/tune.8turkers.tok.turk.5
          - catalog:turkcorpus-valid-tokens/tune.8turkers.tok.turk.6
          - catalog:turkcorpus-valid-tokens/tune.8turkers.tok.turk.7

  asset_test:
    title: ASSET
    scoring:
      easse:
        form: plain
        source: catalog:asset-test/asset.test.orig
        references:
          - catalog:asset-test/asset.test.simp.0
          - catalog:asset-test/asset.test.simp.1
          - catalog:asset-test/asset.test.simp.2
          - catalog:asset-test/asset.test.simp.3
          - catalog:asset-test/asset.test.simp.4
          - catalog:asset-test/asset.test.simp.5
          - catalog:asset-test/asset.test.simp.6
          - catalog:asset-test/asset.test.simp.7
          - catalog:asset-test/asset.test.simp.8
          - catalog:asset-test/asset.test.simp.9
    released: &same_sources  # as TurkCorpus
      PBMT-R: {easse: catalog:easse-outputs/PBMT-R}
      Hybrid: {easse: catalog:easse-outputs/Hybrid}
      SBMT-SARI: {easse: catalog:easse-outputs/SBMT-SARI}
      EncDecA: {paper: catalog:wikilarge-outputs/EncDecA}  # EASSE has no detokenised copy
      DRESS: {easse: catalog:easse-outputs/Dress}
      DRESS-LS: {easse: catalog:easse-outputs/Dress-Ls}
      ACCESS: {easse: catalog:easse-outputs/ACCESS}
    published:
      T5-small: {sari: 39.13, source: *sheang}

  asset_valid:
    title: ASSET validation set
    scoring:
      easse:
        form: plain
        source: catalog:asset-valid/asset.valid.orig
        references:
          - catalog:asset-valid/asset.valid.simp.0
          - catalog:asset-valid/asset.valid.simp.1
          - catalog:asset-valid/asset.valid.simp.2
          - catalog:asset-valid/asset.valid.simp.3
          - catalog:asset-valid/asset.valid.simp.4
          - catalog:asset-valid/asset.valid.simp.5
          - catalog:asset-valid/asset.valid.simp.6
          - catalog:asset-valid/asset.valid.simp.7
          - catalog:asset-valid/asset.valid.simp.8
          - catalog:asset-valid/asset.valid.simp.9

  hsplit_test:
    title: HSplit
    scoring:
      easse: # its source is in lower case and its references are not, which `paper` would reward
        form: bare tokens
        source: catalog:hsplit/hsplit.tok.src
        references:
          - catalog:hsplit/hsplit.tok.1
          - catalog:hsplit/hsplit.tok.2
          - catalog:hsplit/hsplit.tok.3
          - catalog:hsplit/hsplit.tok.4
    pairs:  # its own source is in lower case, which defeats a cased model
      complex: catalog:turkcorpus-test/test.truecase.detok.orig
      simple: catalog:hsplit/hsplit.tok.1
      tokenized: false
    released: *same_sources

  pwkp_test:
    title: PWKP
    scoring:
      easse: &pwkp_test
        form: tokens
        source: catalog:pwkp/pwkp.test.orig
        references:
          - catalog:pwkp/pwkp.test.simp
      paper: *pwkp_test
    released: &wikismall_released
      PBMT-R: {easse: catalog:wikismall-outputs/PBMT-R, paper: catalog:wikismall-outputs/PBMT-R}
      Hybrid: {easse: catalog:wikismall-outputs/Hybrid, paper: catalog:wikismall-outputs/Hybrid}
      EncDecA: {easse: catalog:wikismall-outputs/EncDecA, paper: catalog:wikismall-outputs/EncDecA}
      DRESS: {easse: catalog:wikismall-outputs/Dress, paper: catalog:wikismall-outputs/Dress}
      DRESS-LS: {easse: catalog:wikismall-outputs/Dress-Ls, paper: catalog:wikismall-outputs/Dress-Ls}

  pwkp_valid:
    title: PWKP validation set
    scoring:
      easse: &pwkp_valid
        form: tokens
        source: catalog:pwkp/pwkp.valid.orig
        references:
          - catalog:pwkp/pwkp.valid.simp
      paper: *pwkp_valid

  wikismall_test:  # the same bytes as pwkp_test
    title: WikiSmall
    scoring:
      easse: &wikismall
        form: tokens
        source: catalog:wikismall-test/PWKP_108016.tag.80.aner.ori.test.src
        references:
          - catalog:wikismall-test/PWKP_108016.tag.80.aner.ori.test.dst
      paper: *wikismall
    released: *wikismall_released

  wikilarge_test:  # scored as turkcorpus_test, but a model reads the authors' tokenised source
    title: WikiLarge
    scoring: *turkcorpus_scoring
    released: *turkcorpus_released
    pairs:
      complex: catalog:wikilarge-test/wiki.full.aner.ori.test.src
      simple: catalog:wikilarge-test/wiki.full.aner.ori.test.dst
      tokenized: true

  newsela_test:
    title: Newsela
    scoring:
      easse: &newsela
        form: tokens
        source: catalog:newsela-test/Complex
        references:
          - catalog:newsela-test/Reference
      paper: *newsela
    released:
      PBMT-R: {easse: catalog:newsela-outputs/PBMT-R, paper: catalog:newsela-outputs/PBMT-R}
      Hybrid: {easse: catalog:newsela-outputs/Hybrid, paper: catalog:newsela-outputs/Hybrid}
      EncDecA: {easse: catalog:newsela-outputs/EncDecA, paper: catalog:newsela-outputs/EncDecA}
      DRESS: {easse: catalog:newsela-outputs/Dress, paper: catalog:newsela-outputs/Dress}
      DRESS-LS: {easse: catalog:newsela-outputs/Dress-Ls, paper: catalog:newsela-outputs/Dress-Ls}

# A dataset is written like one of the config's `corpora`.
# Public outputs for the sources that ASSET and TurkCorpus share, by the test set that they were
# made for, or under `either`. A system with one file is scored on both.
leaderboard:
  PBMT-R:
    credit: Wubben et al. 2012
    files: {turkcorpus_test: catalog:easse-outputs/PBMT-R}
  Hybrid:
    credit: Narayan and Gardent 2014
    files: {turkcorpus_test: catalog:easse-outputs/Hybrid}
  SBMT-SARI:
    credit: Xu et al. 2016
    files: {turkcorpus_test: catalog:easse-outputs/SBMT-SARI}
  EncDecA:
    credit: Zhang and Lapata 2017
    caveats: [&tokens Released as tokens and detokenised here.]
    files: {turkcorpus_test: catalog:wikilarge-outputs/EncDecA}
  DRESS:
    credit: Zhang and Lapata 2017
    files: {turkcorpus_test: catalog:easse-outputs/Dress}
  DRESS-LS:
    credit: Zhang and Lapata 2017
    files: {turkcorpus_test: catalog:easse-outputs/Dress-Ls}
  ACCESS:
    credit: Martin et al. 2020
    files: {turkcorpus_test: catalog:easse-outputs/ACCESS}
  EditNTS, old data:
    credit: Jiang et al. 2020
    caveats: &retrained [*tokens, In lower case., Retrained by others than its authors.]
    files: {either: catalog:editnts-outputs/old_train.txt}
  EditNTS, new data:
    credit: Jiang et al. 2020
    caveats: *retrained
    files: {either: catalog:editnts-outputs/new_train.txt}
  TS_T5, 4 tokens:
    credit: Sheang and Saggion 2021
    files:
      asset_test: catalog:ts-t5-outputs/TS_T5_4tokens/d859b9c4aab9f7a9c719167728399278_asset.test.txt
      turkcorpus_test: catalog:ts-t5-outputs/TS_T5_4tokens/d859b9c4aab9f7a9c719167728399278_turkcorpus.test.txt
  TS_T5, 5 tokens:
    credit: Sheang and Saggion 2021
    files:
      asset_test: catalog:ts-t5-outputs/TS_T5_5tokens/267a9c5912b4c0e37bf8bf7260f7576d_asset.test.txt
      turkcorpus_test: catalog:ts-t5-outputs/TS_T5_5tokens/267a9c5912b4c0e37bf8bf7260f7576d_turkcorpus.test.txt
  MUSS:
    credit: Kew et al. 2023
    layout: bless
    files: {asset_test: catalog:bless-outputs/muss/asset-test_default_muss_en_wikilarge_mined.jsonl}
  MUSS, mined data only:
    credit: Kew et al. 2023
    layout: bless
    files: {asset_test: catalog:bless-outputs/muss/asset-test_default_muss_en_mined.jsonl}
  MUSS, another run:
    credit: Sheang and Saggion 2021
    caveats: [It is not stated which test set it was tuned for.]
    files: {either: catalog:ts-t5-outputs/MUSS(Bart+ACCESS).txt}
  Flan-UL2:
    credit: Kew et al. 2023
    caveats: &best_prompt [With the prompt that did best on ASSET's test set.]
    layout: bless
    files: {asset_test: catalog:bless-outputs/flan-ul2/asset-test_asset-valid_p2_random_fs3_nr1_s287.jsonl}
  GPT-3.5:
    credit: Kew et al. 2023
    caveats: *best_prompt
    layout: bless
    files: {asset_test: catalog:bless-outputs/openai-gpt-3.5-turbo/asset-test_asset-valid_p2_random_fs3_nr1_s287.jsonl}
  Control-T5:
    credit: Wu and Arase 2025
    layout: wu-arase
    files:
      asset_test: catalog:wu-arase-ratings/likert_t5.json
      turkcorpus_test: catalog:wu-arase-ratings/likert_t5.json
  GPT-4:
    credit: Wu and Arase 2025
    layout: wu-arase
    files:
      asset_test: catalog:wu-arase-ratings/likert_gpt.json
      turkcorpus_test: catalog:wu-arase-ratings/likert_gpt.json
  Qwen2.5-72B:
    credit: Wu and Arase 2025
    layout: wu-arase
    files:
      asset_test: catalog:wu-arase-ratings/likert_qwen.json
      turkcorpus_test: catalog:wu-arase-ratings/likert_qwen.json
  Llama-3.2-3B:
    credit: Wu and Arase 2025
    layout: wu-arase
    files:
      asset_test: catalog:wu-arase-ratings/likert_llama.json
      turkcorpus_test: catalog:wu-arase-ratings/likert_llama.json
  Gemma-2-2B:
    credit: Qiang et al. 2025
    caveats: &leak
      - Two of the three examples in the released prompt are test lines 91 and 107, with their
        answers. That script is set up for other data, so this run may have differed.
    files: {asset_test: catalog:qiang-outputs/asset_gemma2_2b}
  Llama-3.1-70B:
    credit: Qiang et al. 2025
    caveats: *leak
    files: {asset_test: catalog:qiang-outputs/asset_llama3.1_70b}
  GPT-4o:
    credit: Qiang et al. 2025
    caveats: *leak
    files: {asset_test: catalog:qiang-outputs/asset_gpt4o}

datasets:
  newsela:
    title: Newsela
    variant: paper
    from_paper: true
    newsela: true
    test: newsela_test
    keep: [duplicate, overlapping]
    paper_sizes: {train: 94208, valid: 1129}

  wikismall:
    title: WikiSmall
    variant: paper
    from_paper: true
    train:
      complex: catalog:wikismall-train/PWKP_108016.tag.80.aner.ori.train.src
      simple: catalog:wikismall-train/PWKP_108016.tag.80.aner.ori.train.dst
      tokenized: true
    valid:
      complex: catalog:wikismall-valid/PWKP_108016.tag.80.aner.ori.valid.src
      simple: catalog:wikismall-valid/PWKP_108016.tag.80.aner.ori.valid.dst
      tokenized: true
    test: wikismall_test
    keep: [duplicate, overlapping]
    paper_sizes: {train: 88837, valid: 205, test: 100}
    anonymized:
      train:
        - catalog:wikismall-anonymized/PWKP_108016.tag.80.aner.train.src
        - catalog:wikismall-anonymized/PWKP_108016.tag.80.aner.train.dst
      valid:
        - catalog:wikismall-anonymized/PWKP_108016.tag.80.aner.valid.src
        - catalog:wikismall-anonymized/PWKP_108016.tag.80.aner.valid.dst
      test:
        - catalog:wikismall-anonymized/PWKP_108016.tag.80.aner.test.src
        - catalog:wikismall-anonymized/PWKP_108016.tag.80.aner.test.dst

  wikilarge:
    title: WikiLarge
    variant: paper
    from_paper: true
    train:
      complex: catalog:wikilarge-train/wiki.full.aner.ori.train.src
      simple: catalog:wikilarge-train/wiki.full.aner.ori.train.dst
      tokenized: true
    valid:  # the authors' code validates on these 992 pairs; the paper speaks of 2,000
      complex: catalog:wikilarge-valid/wiki.full.aner.ori.valid.src
      simple: catalog:wikilarge-valid/wiki.full.aner.ori.valid.dst
      tokenized: true
    test: wikilarge_test
    keep: [duplicate, overlapping]
    paper_sizes: {train: 296402, test: 359}
    misc: false  # the authors' validation and test files have none, though the paper names it
    anonymized:
      train:
        - catalog:wikilarge-anonymized/wiki.full.aner.train.src
        - catalog:wikilarge-anonymized/wiki.full.aner.train.dst
      valid:
        - catalog:wikilarge-anonymized/wiki.full.aner.valid.src
        - catalog:wikilarge-anonymized/wiki.full.aner.valid.dst
      test:
        - catalog:wikilarge-anonymized/wiki.full.aner.test.src
        - catalog:wikilarge-anonymized/wiki.full.aner.test.dst

  wiki-union:
    title: wiki-union
    remark: not WikiLarge, and about a quarter of its size
    train:  # all of it is training data here, whatever a file's name
      - complex: catalog:wiki-union-1/src_valid.txt
        simple: catalog:wiki-union-1/tgt_valid.txt
      - complex: catalog:wiki-union-1/src_test.txt
        simple: catalog:wiki-union-1/tgt_test.txt
      - complex: catalog:wiki-union-2/normal-processed-sample.txt
        simple: catalog:wiki-union-2/simple-processed-sample.txt
      - {file: catalog:wiki-union-3/valid.txt, format: parlai}
      - {file: catalog:wiki-union-3/test.txt, format: parlai}
      - complex: catalog:wiki-union-4/wiki_complex_train_small.txt
        simple: catalog:wiki-union-4/wiki_simple_train_small.txt
    tokenized: true
    valid: turkcorpus_valid
    test: turkcorpus_test
    further_tests: {asset: asset_test, hsplit: hsplit_test}
    further_valid: {asset: asset_valid}
    exclude: [asset_valid, asset_test]
    overlap: 0.8
