const prefix = 'ledger'
module.exports = { post: `~${prefix}Post`, grid: { rows: '//DataGrid/DataItem' } }
