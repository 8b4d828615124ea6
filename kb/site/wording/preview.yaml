# What `kb serve` says in the browser
preview.language: {en: "en", zh: "zh"}
preview.failed: {en: "The site can't be built", zh: "无法生成站点"}
preview.missing: {en: "There is no page at this address", zh: "此地址没有页面"}
preview.returns: {en: "This page reloads when you save a change.", zh: "保存修改后，本页会自动刷新。"}
preview.stopped: {en: "The preview has stopped, so this page may be out of date. Run kb serve again.", zh: "预览已停止，本页可能已过时。请重新运行 kb serve。"}
