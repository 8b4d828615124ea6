query.failed: {en: "This query can't run:", zh: "此查询无法运行："}
query.empty: {en: "The query gives no rows.", zh: "查询没有结果。"}
