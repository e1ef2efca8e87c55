exports.config = { capabilities: [{ platformName: 'windows', 'appium:app': 'ledger.exe' }] }
